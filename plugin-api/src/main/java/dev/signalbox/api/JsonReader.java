package dev.signalbox.api;

import org.jspecify.annotations.Nullable;

/**
 * Pulls JSON one value at a time, so that a large reply is never held whole. Each method that reads
 * a value consumes it. Anything unexpected is a {@link Failure} of kind {@code BAD_RESPONSE}.
 *
 * <pre>{@code
 * json.beginObject();
 * for (String key = json.nextKey(); key != null; key = json.nextKey()) {
 *   if (key.equals("rows")) {
 *     json.beginArray();
 *     while (json.hasNext()) sink.accept(json.read(Row.class));
 *   } else json.skip();
 * }
 * }</pre>
 */
public interface JsonReader {
  /** The kinds of JSON value. */
  enum Kind {
    OBJECT,
    ARRAY,
    STRING,
    NUMBER,
    BOOLEAN,
    NULL
  }

  /** The kind of the next value, which stays unread. */
  Kind peek();

  /** Enters an object. */
  void beginObject();

  /** The next key of the object; or null, having left it. */
  @Nullable String nextKey();

  /** Enters an array. */
  void beginArray();

  /** Whether the array has another element; if not, leaves it. */
  boolean hasNext();

  /** A string, number or boolean, exactly as it was written. */
  String string();

  /** A number, or a string that holds one, {@code NaN}, {@code +Inf} or {@code -Inf}. */
  double number();

  /**
   * Decodes the next value. A record takes its keys in snake case or as its components are written,
   * and ignores others. Use an array class for a list, and {@code Object} for plain maps and lists.
   */
  <T> T read(Class<T> type);

  /** Passes over the next value. */
  void skip();
}
