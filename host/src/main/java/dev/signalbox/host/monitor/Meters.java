package dev.signalbox.host.monitor;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.host.Host;
import dev.signalbox.host.source.Configured;
import dev.signalbox.host.upstream.Timings;
import dev.signalbox.host.upstream.Upstream;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** What {@code /metrics} shows. No label's value comes from a caller. */
public final class Meters {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private record OfTool(
      CounterDataPoint calls, DistributionDataPoint seconds, DistributionDataPoint bytes) {}

  private final Host host;
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter requests =
      counter("signalbox_mcp_requests_total", "Requests to /mcp.", "status");
  private final CounterDataPoint served = requests.labelValues("served");
  private final CounterDataPoint unauthorized = requests.labelValues("unauthorized");
  private final Counter calls =
      counter("signalbox_tool_calls_total", "Tool calls, failed ones included.", "tool");
  private final Counter errors =
      counter("signalbox_tool_errors_total", "Tool calls that failed.", "tool", "kind");
  private final Histogram seconds =
      histogram("signalbox_tool_duration_seconds", "Time of a tool call.", Timings.BOUNDS);
  private final Histogram bytes =
      histogram(
          "signalbox_tool_answer_bytes",
          "Size of an answer's text.",
          List.of(256.0, 1024.0, 4096.0, 8192.0, 16_384.0, 32_768.0));
  private final Map<String, OfTool> byTool = new ConcurrentHashMap<>();

  public Meters(Host host) {
    this.host = host;
    registry.register((Collector) this::upstreamSeconds);
    GaugeWithCallback.builder()
        .name("signalbox_upstream_requests")
        .help("Requests to a source that are running or waiting their turn.")
        .labelNames("source", "state")
        .callback(
            gauge ->
                eachUpstream(
                    (name, upstream) -> {
                      gauge.call(upstream.running(), name, "running");
                      gauge.call(upstream.waiting(), name, "waiting");
                    }))
        .register(registry);
    GaugeWithCallback.builder()
        .name("signalbox_sources_frozen")
        .help("1 while the settings do not load, so that the sources may be stale.")
        .callback(gauge -> gauge.call(host.deployment().frozen() ? 1 : 0))
        .register(registry);
    CounterWithCallback.builder()
        .name("signalbox_reloads_total")
        .help("Reloads of settings and plugins.")
        .labelNames("kind", "outcome")
        .callback(
            counter ->
                host.reloads()
                    .counts()
                    .forEach(
                        count ->
                            counter.call((double) count.total(), count.kind(), count.outcome())))
        .register(registry);
  }

  public void request(boolean admitted) {
    (admitted ? served : unauthorized).inc();
  }

  public void call(Ended call) {
    String tool = call.name();
    OfTool meters =
        byTool.computeIfAbsent(
            tool,
            _ ->
                new OfTool(
                    calls.labelValues(tool), seconds.labelValues(tool), bytes.labelValues(tool)));
    meters.calls().inc();
    meters.seconds().observe(call.nanos() / 1e9);
    meters.bytes().observe(requireNonNullElse(call.bytes(), 0));
    if (!call.outcome().equals(Ended.OK)) {
      errors.labelValues(tool, call.outcome()).inc();
    }
  }

  public byte[] scrape() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.scrape());
    return text.toByteArray();
  }

  private HistogramSnapshot upstreamSeconds() {
    HistogramSnapshot.Builder all =
        HistogramSnapshot.builder()
            .name("signalbox_upstream_duration_seconds")
            .help("Time of a request to a source, to the end of its reply.");
    eachUpstream(
        (name, upstream) ->
            all.dataPoint(
                HistogramSnapshot.HistogramDataPointSnapshot.builder()
                    .labels(Labels.of("source", name))
                    .classicHistogramBuckets(
                        ClassicHistogramBuckets.of(Timings.BOUNDS, upstream.timings().counts()))
                    .sum(upstream.timings().seconds())
                    .build()));
    return all.build();
  }

  private void eachUpstream(BiConsumer<String, Upstream> visit) {
    for (Configured source : host.deployment().sources().all()) {
      if (source.upstream() != null) {
        visit.accept(source.name(), source.upstream());
      }
    }
  }

  private Counter counter(String name, String help, String... labels) {
    return Counter.builder()
        .name(name)
        .help(help)
        .labelNames(labels)
        .withoutExemplars()
        .register(registry);
  }

  private Histogram histogram(String name, String help, List<Double> bounds) {
    return Histogram.builder()
        .name(name)
        .help(help)
        .labelNames("tool")
        .classicOnly()
        .classicUpperBounds(bounds.stream().mapToDouble(Double::doubleValue).toArray())
        .withoutExemplars()
        .register(registry);
  }
}
