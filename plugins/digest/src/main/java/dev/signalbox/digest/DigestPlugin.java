package dev.signalbox.digest;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The digest plugin. */
public final class DigestPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {}
}
