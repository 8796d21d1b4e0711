package dev.signalbox.tempo;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The tempo plugin. */
public final class TempoPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {}
}
