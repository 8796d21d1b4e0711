package dev.signalbox.host.plugins;

/** Why a plugin cannot be used. */
public final class LoadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public LoadException(String reason) {
    super(reason, null, false, false);
  }
}
