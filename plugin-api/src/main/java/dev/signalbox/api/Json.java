package dev.signalbox.api;

/** The host's JSON codec, so that no plugin bundles one. */
public interface Json {
  /**
   * Decodes text that holds one JSON value, as {@link JsonReader#read} does.
   *
   * @throws Failure of kind {@code BAD_RESPONSE} if it is not such JSON
   */
  <T> T read(String text, Class<T> type);

  /** Encodes a record, map, list or scalar as a tool's result would be. */
  String write(Object value);
}
