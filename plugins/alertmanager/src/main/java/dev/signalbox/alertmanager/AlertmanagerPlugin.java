package dev.signalbox.alertmanager;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The alertmanager plugin. */
public final class AlertmanagerPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {}
}
