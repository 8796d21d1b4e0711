package dev.signalbox.api;

/**
 * A setting that is never shown. The settings may give it as {@code <key>_file}, which is reread
 * when it changes. The host strikes its value from answers, errors and logs.
 */
public interface Secret {
  /**
   * The current value.
   *
   * @throws Failure if its file cannot be read or its environment variable is unset
   */
  String reveal();
}
