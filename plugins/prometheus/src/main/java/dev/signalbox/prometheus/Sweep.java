package dev.signalbox.prometheus;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Metrics.Metric;
import dev.signalbox.api.Metrics.Signal;
import dev.signalbox.api.Request;
import dev.signalbox.api.Series;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads many metrics in one range query. A rate over several names at once fails where only the
 * name tells series apart, so each is a term of its own, tagged with its number and joined by
 * {@code or}.
 */
record Sweep(Prometheus prometheus, Metrics.Scope scope, List<Metric> metrics, Terms terms)
    implements Metrics.Survey {
  private static final String TAG = "signalbox_term";

  /** A rate needs two samples, so these suit scrapes up to a minute apart, and up to five. */
  private static final Duration RANGE = Duration.ofMinutes(2);

  private static final Duration SLOW_RANGE = Duration.ofMinutes(11);

  /** The groups of each metric that have been handed over. */
  private static final class Given {
    private final Map<String, Set<Map<String, String>>> groups = new HashMap<>();

    void add(Signal signal) {
      groups.computeIfAbsent(signal.metric(), _ -> new HashSet<>()).add(signal.series().labels());
    }

    boolean lacks(Signal signal) {
      return !groups.getOrDefault(signal.metric(), Set.of()).contains(signal.series().labels());
    }

    boolean lacksAll(Metric metric) {
      return !groups.containsKey(metric.name());
    }
  }

  @Override
  public Coverage read(List<Metric> batch, Consumer<Signal> out) {
    Given given = new Given();
    Consumer<Signal> sink = out.andThen(given::add);
    Map<String, Set<Map<String, String>>> doubtful = new LinkedHashMap<>();
    Map<String, Integer> votes = new HashMap<>();
    Coverage coverage =
        ask(
            batch,
            RANGE,
            (metric, signal) -> {
              Gait gait =
                  metric.type() == Metrics.Type.UNKNOWN ? Gait.of(signal.series()) : Gait.STILL;
              votes.merge(
                  metric.name(),
                  gait == Gait.COUNTS ? 1 : gait == Gait.WANDERS ? -1 : 0,
                  Integer::sum);
              if (gait == Gait.COUNTS || gait == Gait.STEPS) {
                doubtful
                    .computeIfAbsent(metric.name(), _ -> new HashSet<>())
                    .add(signal.series().labels());
              } else {
                sink.accept(signal);
              }
            });
    // Series that may be counters are read again, as what the metric's series together show it to
    // be.
    List<Metric> typed =
        doubtful.keySet().stream()
            .map(
                name ->
                    new Metric(
                        name,
                        votes.getOrDefault(name, 0) > 0
                            ? Metrics.Type.COUNTER
                            : Metrics.Type.GAUGE))
            .toList();
    coverage =
        coverage.and(
            ask(
                typed,
                RANGE,
                (metric, signal) -> {
                  if (doubtful
                      .getOrDefault(metric.name(), Set.of())
                      .contains(signal.series().labels())) {
                    sink.accept(signal);
                  }
                }));
    List<Metric> rated =
        Stream.concat(batch.stream(), typed.stream())
            .filter(
                metric ->
                    metric.type() == Metrics.Type.COUNTER
                        || metric.type() == Metrics.Type.HISTOGRAM)
            .toList();
    return coverage.and(readSlow(rated, given, out));
  }

  /**
   * Reads the groups whose scrapes are too far apart for the usual range. One instant shows which
   * metrics have any.
   */
  private Coverage readSlow(List<Metric> rated, Given given, Consumer<Signal> sink) {
    Set<Metric> slow = new LinkedHashSet<>(rated.stream().filter(given::lacksAll).toList());
    Coverage probed =
        send(
            terms(rated, SLOW_RANGE).stream()
                .filter(
                    term -> term.measure() == Metrics.Measure.RATE && !slow.contains(term.metric()))
                .toList(),
            query -> prometheus.instant(query, scope.window().end()),
            (metric, signal) -> {
              if (given.lacks(signal)) {
                slow.add(metric);
              }
            });
    return probed.and(
        ask(
            slow,
            SLOW_RANGE,
            (_, signal) -> {
              if (given.lacks(signal)) {
                sink.accept(signal);
              }
            }));
  }

  private List<Terms.Term> terms(Collection<Metric> asked, Duration least) {
    Duration range = Collections.max(List.of(least, scope.step().plusMinutes(1)));
    return asked.stream().flatMap(metric -> terms.of(metric, range).stream()).toList();
  }

  private Coverage ask(Collection<Metric> asked, Duration least, BiConsumer<Metric, Signal> sink) {
    return send(
        terms(asked, least), query -> prometheus.range(query, scope.window(), scope.step()), sink);
  }

  private Coverage send(
      List<Terms.Term> all, Function<String, Request> request, BiConsumer<Metric, Signal> sink) {
    if (all.isEmpty()) {
      return Coverage.COMPLETE;
    }
    Coverage coverage =
        Prometheus.ENVELOPE
            .query(
                request.apply(union(all, 0, all.size())),
                0,
                sampled -> {
                  Series tagged = sampled.series();
                  Terms.Term term =
                      all.get(Integer.parseInt(tagged.labels().getOrDefault(TAG, "")));
                  Series series = tagged.labelled(Labels.without(tagged.labels(), Set.of(TAG)));
                  sink.accept(
                      term.metric(),
                      new Signal(
                          term.metric().name(),
                          term.measure(),
                          term.expression().apply(terms.group(series.labels())),
                          series));
                })
            .coverage();
    // Mere remarks, such as that a counter's name lacks _total, are about a query that no caller
    // wrote.
    return coverage.isComplete() ? Coverage.COMPLETE : coverage;
  }

  /** A balanced tree, since each {@code or} copies all that stands to its left. */
  private static String union(List<Terms.Term> all, int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1
        ? "label_replace("
            + all.get(from).expression().apply(List.of())
            + ",\""
            + TAG
            + "\",\""
            + from
            + "\",\"\",\"\")"
        : "(" + union(all, from, middle) + " or " + union(all, middle, to) + ")";
  }
}
