package dev.signalbox.console;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.PluginContract;

class ConsoleContractTest implements PluginContract {
  @Override
  public SignalPlugin plugin() {
    return new ConsolePlugin();
  }
}
