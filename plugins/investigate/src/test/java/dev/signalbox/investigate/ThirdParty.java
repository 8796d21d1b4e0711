package dev.signalbox.investigate;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Series;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Source;
import dev.signalbox.api.Window;
import dev.signalbox.testkit.TestHost;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;

/**
 * Sources that a test makes up, which join in through the capabilities alone. Times are minutes
 * before now.
 */
final class ThirdParty {
  private ThirdParty() {}

  static Instant ago(double minutes) {
    return TestHost.NOW.minusSeconds(Math.round(60 * minutes));
  }

  static TestHost start(String settings, Map<String, Source> sources) {
    SignalPlugin plugin =
        registry -> sources.forEach((name, source) -> registry.sourceType(name, _ -> source));
    return TestHost.with(new InvestigatePlugin(), plugin)
        .settings(
            settings
                + sources.keySet().stream()
                    .sorted()
                    .map(name -> "  - {name: " + name + ", type: " + name + "}\n")
                    .collect(joining("", "sources:\n", "")))
        .start();
  }

  /** Gauges, known by configured queries. A value of NaN is no sample. */
  static class Gauges implements Metrics {
    private record Gauge(Map<String, String> labels, DoubleUnaryOperator value) {}

    private final Map<String, List<Gauge>> gauges = new LinkedHashMap<>();

    Gauges with(String metric, String service, DoubleUnaryOperator value) {
      return with(metric, Map.of("service", service), value);
    }

    Gauges with(String metric, Map<String, String> labels, DoubleUnaryOperator value) {
      gauges.computeIfAbsent(metric, _ -> new ArrayList<>()).add(new Gauge(labels, value));
      return this;
    }

    @Override
    public List<Query> queries() {
      return gauges.keySet().stream().map(name -> new Query(name, name, null)).toList();
    }

    @Override
    public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
      for (Gauge gauge : gauges.get(query)) {
        Random random = new Random(gauge.labels().hashCode() + query.hashCode());
        LongToDoubleFunction value =
            at -> gauge.value().applyAsDouble((TestHost.NOW.toEpochMilli() - at) / 60_000.0);
        long[] millis =
            LongStream.iterate(
                    window.start().toEpochMilli(),
                    at -> at <= window.end().toEpochMilli(),
                    at -> at + step.toMillis())
                .filter(at -> !Double.isNaN(value.applyAsDouble(at)))
                .toArray();
        sink.accept(
            Series.of(
                gauge.labels(),
                millis,
                Arrays.stream(millis)
                    .mapToDouble(at -> value.applyAsDouble(at) * random.nextGaussian(1, 0.02))
                    .toArray()));
      }
      return Coverage.COMPLETE;
    }
  }

  /** The same gauges, found by a survey. */
  static class Surveyed extends Gauges {
    @Override
    public List<Query> queries() {
      return List.of();
    }

    void before(List<Metric> batch) {}

    @Override
    public Optional<Found<Survey>> survey(Scope scope) {
      List<Metric> metrics =
          super.queries().stream().map(query -> new Metric(query.name(), Type.GAUGE)).toList();
      return Optional.of(
          Found.whole(
              new Survey() {
                @Override
                public List<Metric> metrics() {
                  return metrics;
                }

                @Override
                public Coverage read(List<Metric> batch, Consumer<Signal> sink) {
                  before(batch);
                  batch.forEach(
                      metric ->
                          series(
                              metric.name(),
                              scope.window(),
                              scope.step(),
                              series ->
                                  sink.accept(
                                      new Signal(
                                          metric.name(), Measure.LEVEL, metric.name(), series))));
                  return Coverage.COMPLETE;
                }
              }));
    }
  }

  record Lines(List<Line> lines, Coverage coverage) implements Logs {
    @Override
    public Found<List<Line>> trace(String traceId, Window window, int limit) {
      return Found.whole(List.of());
    }

    @Override
    public Found<List<Line>> sample(Filter filter, int limit) {
      return new Found<>(
          lines.stream()
              .filter(
                  line ->
                      !line.time().isBefore(filter.window().start())
                          && !line.time().isAfter(filter.window().end()))
              .toList(),
          coverage);
    }

    @Override
    public Found<List<Line>> errors(Filter filter, int limit) {
      return new Found<>(
          lines.stream().filter(line -> line.level().equals("ERROR")).toList(), coverage);
    }

    @Override
    public Found<Long> count(Filter filter) {
      return Found.whole((long) lines.size());
    }
  }
}
