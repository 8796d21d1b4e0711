package dev.signalbox.tempo;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Failure.Kind;
import dev.signalbox.api.Http;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.api.Source;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.wire.Tenanted;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One Tempo server, as one tenant sees it. */
record Tempo(Http http, Cleaner cleaner) implements Source {
  private static final int ID_DIGITS = 32;
  private static final Tenanted SERVER = new Tenanted("Tempo");

  record Settings() {}

  Request get(String path, String... values) {
    return http.get(path, values).onError(Tempo::refusal);
  }

  /**
   * Tempo takes whole seconds in 32 bits, and an end after the start; a start of zero it takes for
   * none.
   */
  static Window onSeconds(Window window) {
    long start = Math.clamp(window.start().getEpochSecond(), 1, Integer.MAX_VALUE - 1);
    long end =
        Math.clamp(
            window.end().plusNanos(999_999_999).getEpochSecond(), start + 1, Integer.MAX_VALUE);
    return new Window(Instant.ofEpochSecond(start), Instant.ofEpochSecond(end));
  }

  static Request between(Request request, Window window) {
    return request
        .query("start", Long.toString(window.start().getEpochSecond()))
        .query("end", Long.toString(window.end().getEpochSecond()));
  }

  /** Tempo drops an id's leading zeros, which logs keep. */
  static String padded(String id) {
    return "0".repeat(Math.max(0, ID_DIGITS - id.length())) + id.toLowerCase(Locale.ROOT);
  }

  /** A name or message from a span, safe to show within a line. */
  String text(String raw, int length) {
    return Text.shorten(Text.oneLine(cleaner.clean(raw)), length);
  }

  /** The listing proves the credentials and the tenant. */
  @Override
  public Optional<Probe> probe() {
    get("/api/v2/search/tags").query("scope", "resource").as(TagValues.Names.class);
    return Optional.of(SERVER.build(get("/api/status/buildinfo")));
  }

  static Failure foreign() {
    return new Failure(
        Kind.BAD_RESPONSE,
        "The reply is JSON, but not a Tempo result",
        "Tell the operator: the URL may lead to another service.");
  }

  private static @Nullable Failure refusal(Reply reply) {
    if (reply.status() != 400) {
      return SERVER.refusal(reply);
    }
    String reason = reply.excerpt();
    return new Failure(
        Kind.BAD_DATA,
        SERVER.answered(reply),
        reason.contains("TraceQL") || reason.contains("tagName")
            ? "An attribute needs its scope, as in resource.service.name or span.http.status_code, and status = error takes no quotes. tempo_tag_values lists the names."
            : reason.startsWith("range specified")
                ? "Shorten the window."
                : "Correct the arguments and call again.");
  }
}
