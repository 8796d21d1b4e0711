package dev.signalbox.api;

/** Makes log text safe to mine, cut, store and show. Apply it as the text is decoded. */
public interface Cleaner {
  /**
   * Drops ANSI escapes and control characters other than newline and tab, and masks credentials.
   */
  String clean(String text);

  /** As {@link #clean(String)}, and masks the whole value if the field's name is a credential's. */
  String clean(String field, String value);
}
