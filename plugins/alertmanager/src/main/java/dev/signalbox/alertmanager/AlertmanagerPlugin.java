package dev.signalbox.alertmanager;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The {@code alertmanager} source type. It adds no tool. */
public final class AlertmanagerPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    registry.sourceType(
        "alertmanager",
        Alertmanager.class,
        Alertmanager.Settings.class,
        (context, settings) -> new Alertmanager(context.http(), context.cleaner(), settings));
  }
}
