package dev.signalbox.api;

/** What the host gives one source. */
public interface SourceContext {
  /** The source's name in the settings. */
  String name();

  /**
   * The client for the source's {@code url}, with its credentials, tenant, TLS and limits. Asking
   * for it in the factory makes {@code url} a required setting.
   */
  Http http();

  /** Cleans this source's log text, as its {@code mask} setting says. */
  Cleaner cleaner();
}
