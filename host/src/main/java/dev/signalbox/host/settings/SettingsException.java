package dev.signalbox.host.settings;

/** Settings or usage that the command cannot start with. It exits with status 2. */
public final class SettingsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SettingsException(String message) {
    super(message.strip(), null, false, false);
  }
}
