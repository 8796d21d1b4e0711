package dev.signalbox.toolkit.query;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a selector or subquery moves away from the time at which it is evaluated.
 *
 * @param range zero for an instant selector
 * @param at what follows {@code @}: {@code start}, {@code end} or epoch seconds
 */
public record Reach(Duration range, Duration offset, @Nullable String at) {
  static final Reach NONE = new Reach(Duration.ZERO, Duration.ZERO, null);

  /**
   * The times that it reads.
   *
   * @param evaluated when it is evaluated
   * @param query the window of the whole query
   */
  public Window read(Window evaluated, Window query) {
    Instant pin =
        switch (at) {
          case null -> null;
          case "start" -> query.start();
          case "end" -> query.end();
          default -> Instant.ofEpochMilli(Math.round(Double.parseDouble(at) * 1000));
        };
    return new Window(
        requireNonNullElse(pin, evaluated.start()).minus(offset).minus(range),
        requireNonNullElse(pin, evaluated.end()).minus(offset));
  }
}
