package dev.signalbox.api;

import java.time.Instant;
import java.util.Optional;

/** A whole reply. */
public interface Reply {
  /** The HTTP status. */
  int status();

  /** The first header of this name, in any case. */
  Optional<String> header(String name);

  /** The server's clock, to the second, from its {@code Date} header. */
  Optional<Instant> date();

  /** The body as text. */
  String text();

  /** The start of the body, fit for an error message: one line, with no markup or stack trace. */
  String excerpt();

  /**
   * Decodes the body, as {@link JsonReader#read} does.
   *
   * @throws Failure of kind {@code BAD_RESPONSE} if it is not such JSON
   */
  <T> T as(Class<T> type);
}
