package dev.signalbox.loki;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The {@code loki} source type and its tools. */
public final class LokiPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    registry.sourceType("loki", Loki.class, Loki.Settings.class, Loki::new);
    registry.tool(LineQuery.tool());
    registry.tool(MetricQuery.tool());
    registry.tool(LabelValues.tool());
  }
}
