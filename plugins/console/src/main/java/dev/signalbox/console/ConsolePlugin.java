package dev.signalbox.console;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The console plugin. */
public final class ConsolePlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {}
}
