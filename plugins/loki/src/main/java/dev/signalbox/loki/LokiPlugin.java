package dev.signalbox.loki;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The loki plugin. */
public final class LokiPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {}
}
