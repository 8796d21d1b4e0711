package dev.signalbox.investigate.changed;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Reads what a source says it has, in batches, and its configured queries. */
record MetricReader(String source, Question question, Board board, Call call) {
  private static final int BATCH = 16;
  private static final int AT_ONCE = 4;
  private static final int MOST_METRICS = 4000;
  private static final int MOST_SERIES = 100_000;

  /** Labels in which service meshes, trace metrics and clients name the far end of a call. */
  static final List<String> CALLEES =
      List.of(
          "destination_service_name",
          "destination_service",
          "destination_workload",
          "destination",
          "peer_service",
          "target_service",
          "callee",
          "upstream");

  /** One request: the names that it covers, and how to send it. */
  private record Batch(
      List<Metric> metrics, BiFunction<List<Metric>, Consumer<Metrics.Signal>, Coverage> read) {}

  void read(Metrics metrics) {
    read(metrics, true);
  }

  private void read(Metrics metrics, boolean mayRetry) {
    List<Batch> batches = new ArrayList<>();
    Discovery discovery = new Discovery(source, question, board);
    metrics.queries().forEach(query -> batches.add(configured(metrics, query)));
    try {
      metrics
          .survey(
              new Metrics.Scope(
                  question.span(),
                  question.step(),
                  question.match().matchers(),
                  question.groupBy(),
                  CALLEES))
          .ifPresent(
              found -> {
                board.covered(source, found.coverage());
                batches.addAll(surveyed(discovery.watching(found.value())));
              });
    } catch (Failure failure) {
      board.failed(source, "its metrics", failure);
      if (batches.isEmpty()) {
        return;
      }
    }
    if (batches.isEmpty() && metrics instanceof Logs) {
      return;
    }
    Roll roll = new Roll(source, question, board);
    board.plan(batches.size());
    List<Failure> failures = new CopyOnWriteArrayList<>();
    AtomicInteger read = new AtomicInteger();
    try {
      call.within(
              Inquiry.workingTime(call),
              () ->
                  call.each(
                      batches,
                      AT_ONCE,
                      batch -> {
                        read.addAndGet(send(batch, roll, failures));
                        board.advance(source);
                        return true;
                      }))
          .forEach(Attempt::get);
    } catch (Failure failure) {
      failures.addFirst(failure);
    }
    int total = batches.stream().mapToInt(batch -> batch.metrics().size()).sum();
    int unread = total - read.get();
    if (unread > 0) {
      board.failed(source, unread + " of its " + total + " metrics", failures.getFirst());
    }
    Question instead = mayRetry && unread == 0 ? roll.instead().orElse(null) : null;
    if (instead == null) {
      roll.close(unread == 0);
      if (unread == 0 && roll.series() > 0) {
        discovery.close();
      }
    } else {
      board.young(source, "series", instead);
      new MetricReader(source, instead, board, call).read(metrics, false);
    }
  }

  private Batch configured(Metrics metrics, Metrics.Query query) {
    return new Batch(
        List.of(new Metric(query.name(), Metrics.Type.GAUGE)),
        (_, sink) ->
            metrics.series(
                query.query(),
                question.span(),
                question.step(),
                series -> {
                  if (board.admits(series.labels())) {
                    sink.accept(
                        new Metrics.Signal(
                            query.name(), Metrics.Measure.LEVEL, query.query(), series));
                  }
                }));
  }

  /** Those whose names suggest most come first, in case not all can be read. */
  private List<Batch> surveyed(Metrics.Survey survey) {
    Map<Boolean, List<Metric>> plain =
        survey.metrics().stream()
            .filter(metric -> Role.of(metric.name(), Metrics.Measure.LEVEL, false) != Role.CLOCK)
            .collect(
                Collectors.partitioningBy(
                    metric ->
                        metric.type() != Metrics.Type.HISTOGRAM
                            && Role.of(metric.name(), Metrics.Measure.LEVEL, false) == Role.OTHER));
    List<Metric> all =
        Stream.of(false, true).flatMap(key -> plain.getOrDefault(key, List.of()).stream()).toList();
    if (all.size() > MOST_METRICS) {
      board.missed(
          source,
          Coverage.Gap.PARTIAL,
          "only "
              + MOST_METRICS
              + " of its "
              + all.size()
              + " metrics were asked for. Narrow with match.");
    }
    // A few metrics are still spread over parallel requests.
    int size = Math.clamp(Math.ceilDiv(all.size(), AT_ONCE), 1, BATCH);
    return all.stream()
        .limit(MOST_METRICS)
        .gather(Gatherers.windowFixed(size))
        .map(some -> new Batch(some, survey::read))
        .toList();
  }

  /**
   * Gives the number of metrics read. A batch that the backend refuses is halved, so that one
   * metric cannot hide the others.
   */
  private int send(Batch batch, Roll roll, List<Failure> failures) {
    List<Metric> metrics = batch.metrics();
    try {
      Weighing weighing = new Weighing(source, question, board, metrics);
      refuseTooMany(roll.series());
      board.covered(
          source,
          batch
              .read()
              .apply(
                  metrics,
                  signal -> {
                    refuseTooMany(roll.series() + weighing.count());
                    weighing.add(signal);
                  }));
      weighing.close(roll);
      return metrics.size();
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.CANCELED) {
        throw failure;
      }
      boolean refused =
          failure.kind() == Failure.Kind.EXECUTION || failure.kind() == Failure.Kind.BAD_DATA;
      if (!refused || metrics.size() == 1 || failures.size() >= BATCH) {
        failures.add(failure);
        return 0;
      }
      int half = metrics.size() / 2;
      return send(new Batch(metrics.subList(0, half), batch.read()), roll, failures)
          + send(new Batch(metrics.subList(half, metrics.size()), batch.read()), roll, failures);
    }
  }

  private static void refuseTooMany(long series) {
    if (series >= MOST_SERIES) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "A call examines at most "
              + MOST_SERIES
              + " series of a source; narrow with match or a coarser group_by",
          "");
    }
  }
}
