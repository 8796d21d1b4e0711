package dev.signalbox.api;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request being put together. Sending it throws a {@link Failure} for whatever goes wrong. */
public interface Request {
  /** Adds a URL parameter, unless the value is null. A name may be repeated. */
  Request query(String name, @Nullable String value);

  /** Adds a field to a form body, unless the value is null. */
  Request form(String name, @Nullable String value);

  /** Sends a record, map or list as the JSON body. */
  Request json(Object body);

  /** Sets a header. */
  Request header(String name, String value);

  /**
   * Explains replies whose status is not 2xx. Where the function gives null or fails, the host
   * classifies the reply by its status and quotes the start of its text.
   */
  Request onError(Function<Reply, @Nullable Failure> explain);

  /** Sends the request and decodes a 2xx reply, as {@link JsonReader#read} does. */
  <T> T as(Class<T> type);

  /** Sends the request and lets the decoder pull a 2xx reply as it arrives. */
  <T> T stream(Function<JsonReader, T> decoder);

  /** Sends the request and returns a 2xx reply whole. */
  Reply send();

  /** Sends the request and returns the reply whole, whatever its status. */
  Reply exchange();
}
