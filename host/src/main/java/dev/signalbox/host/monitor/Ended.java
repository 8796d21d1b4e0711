package dev.signalbox.host.monitor;

import dev.signalbox.api.Failure;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A call that has ended.
 *
 * @param kind {@code tool} or {@code route}
 * @param outcome {@code ok}, or the kind of error
 * @param bytes the size of a tool's text
 */
public record Ended(
    Instant time,
    String token,
    String kind,
    String name,
    List<String> sources,
    String outcome,
    long nanos,
    @Nullable Integer bytes) {
  public static final String OK = "ok";

  public static String outcome(Failure.@Nullable Kind error) {
    return error == null ? OK : error.name().toLowerCase(Locale.ROOT);
  }
}
