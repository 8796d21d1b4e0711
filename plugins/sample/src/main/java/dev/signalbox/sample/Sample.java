package dev.signalbox.sample;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The shop as a source. Every answer says that it is synthetic. */
record Sample(Clock clock, long seed) implements Metrics, Logs, Alerts {
  private static final Coverage SYNTHETIC = Coverage.COMPLETE.note("This is synthetic demo data.");
  private static final Duration KEPT = Duration.ofDays(15);
  private static final Duration PENDING = Duration.ofMinutes(2);

  record Settings(@Doc("Gives other numbers for the same story") @Default("1") long seed) {}

  private record Rule(String name, String service, String severity, String summary) {
    Map<String, String> labels() {
      return Map.of("alertname", name, "service", service, "severity", severity);
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule("HighErrorRatio", "payments", "critical", "More than 5% of requests fail"),
          new Rule(
              "SlowRequests", "payments", "warning", "The 95th percentile of latency is over 1s"),
          new Rule("HighErrorRatio", "checkout", "warning", "More than 5% of requests fail"));

  private Shop shop() {
    return Shop.at(clock.instant(), seed);
  }

  @Override
  public Optional<Probe> probe() {
    return Optional.of(new Probe("synthetic", clock.instant()));
  }

  @Override
  public List<Query> queries() {
    return Arrays.stream(Shop.Metric.values())
        .map(metric -> new Query(metric.key(), metric.key(), metric.unit))
        .toList();
  }

  /** A query is the name of a metric. */
  @Override
  public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
    Shop.Metric metric =
        Arrays.stream(Shop.Metric.values())
            .filter(known -> known.key().equals(query))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        Failure.Kind.BAD_DATA,
                        "The sample has no such metric",
                        "Name one of its configured queries."));
    Shop shop = shop();
    long end = Math.min(window.end().toEpochMilli(), clock.millis());
    long[] millis =
        LongStream.iterate(
                window.start().toEpochMilli(), at -> at <= end, at -> at + step.toMillis())
            .toArray();
    for (String service : millis.length == 0 ? List.<String>of() : Shop.SERVICES) {
      sink.accept(
          Series.of(
              Map.of("service", service),
              millis,
              Arrays.stream(millis)
                  .mapToDouble(at -> shop.value(metric, service, Instant.ofEpochMilli(at)))
                  .toArray()));
    }
    return SYNTHETIC;
  }

  @Override
  public Found<List<Alert>> active() {
    return new Found<>(
        RULES.stream()
            .map(
                rule ->
                    new Alert(
                        rule.labels(),
                        Map.of("summary", rule.summary()),
                        State.FIRING,
                        since(rule)))
            .toList(),
        SYNTHETIC);
  }

  @Override
  public Found<List<Episode>> history(Window window) {
    return new Found<>(
        RULES.stream()
            .filter(rule -> !since(rule).isAfter(window.end()))
            .map(
                rule ->
                    new Episode(
                        rule.labels(), Collections.max(List.of(since(rule), window.start())), null))
            .toList(),
        SYNTHETIC);
  }

  private Instant since(Rule rule) {
    return requireNonNull(shop().hitAt(rule.service())).plus(PENDING);
  }

  @Override
  public Found<List<Line>> trace(String traceId, Window window, int limit) {
    List<Line> lines =
        ShopLogs.timeOf(traceId).stream()
            .flatMap(time -> new ShopLogs(shop()).at(time.getEpochSecond()).stream())
            .filter(line -> traceId.equals(line.labels().get("trace_id")) && holds(window, line))
            .toList();
    return spread(lines::stream, limit);
  }

  @Override
  public Found<List<Line>> sample(Filter filter, int limit) {
    return spread(() -> lines(filter), limit);
  }

  @Override
  public Found<List<Line>> errors(Filter filter, int limit) {
    return spread(() -> lines(filter).filter(line -> line.level().equals("ERROR")), limit);
  }

  @Override
  public Found<Long> count(Filter filter) {
    return new Found<>(lines(filter).count(), SYNTHETIC);
  }

  /** A filter's query is text to find in the message or the service. */
  private Stream<Line> lines(Filter filter) {
    if (filter.index() != null) {
      throw Failure.invalidArgument("The sample has no indices", "Leave index out.");
    }
    ShopLogs logs = new ShopLogs(shop());
    Instant now = clock.instant();
    String text = requireNonNullElse(filter.query(), "");
    return LongStream.rangeClosed(
            Math.max(filter.window().start().getEpochSecond(), now.minus(KEPT).getEpochSecond()),
            Math.min(filter.window().end().getEpochSecond(), now.getEpochSecond()))
        .boxed()
        .flatMap(second -> logs.at(second).stream())
        .filter(
            line ->
                holds(filter.window(), line)
                    && (line.message().contains(text) || line.service().contains(text)));
  }

  private static boolean holds(Window window, Line line) {
    return !line.time().isBefore(window.start()) && !line.time().isAfter(window.end());
  }

  private static Found<List<Line>> spread(Supplier<Stream<Line>> lines, int limit) {
    long total = lines.get().count();
    AtomicLong seen = new AtomicLong();
    List<Line> kept =
        lines.get().filter(_ -> seen.getAndIncrement() * limit % total < limit).toList();
    return new Found<>(
        kept,
        total <= limit
            ? SYNTHETIC
            : SYNTHETIC.and(
                Coverage.lacking(
                    Coverage.Gap.SAMPLED, kept.size() + " of " + total + " lines were read.")));
  }
}
