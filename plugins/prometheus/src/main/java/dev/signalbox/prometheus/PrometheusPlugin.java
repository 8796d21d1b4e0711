package dev.signalbox.prometheus;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The {@code prometheus} source type and its tools. */
public final class PrometheusPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    registry.sourceType("prometheus", Prometheus.class, Prometheus.Settings.class, Prometheus::new);
    registry.tool(InstantQuery.tool());
    registry.tool(RangeQuery.tool());
    registry.tool(SeriesSearch.tool());
    registry.tool(MetricSearch.tool());
    registry.tool(LabelValues.tool());
    registry.tool(StructuredQuery.tool());
    registry.tool(Targets.tool());
    PromqlCommand.register(registry);
  }
}
