package dev.signalbox.digest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Series;
import dev.signalbox.api.Source;
import dev.signalbox.api.Window;
import dev.signalbox.digest.cycle.Cycle;
import dev.signalbox.digest.cycle.Scheduler;
import dev.signalbox.digest.report.Report;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The plugin in a real host, with a clock and sources that the test moves. */
final class Rig extends Clock implements AutoCloseable {
  static final Instant START = Instant.parse("2026-01-06T07:00:00Z");

  /** A source of every capability, with a log line always at hand. */
  static final class Shop implements Alerts, Metrics, Logs {
    volatile List<Alert> alerts = List.of();
    volatile List<Episode> history = List.of();
    volatile List<Line> errors = List.of();
    volatile ToDoubleFunction<Instant> cpu = _ -> 0.5;
    volatile Set<String> broken = Set.of();
    volatile Set<String> partial = Set.of();
    volatile Runnable onProbe = () -> {};

    private <T> Found<T> part(String name, T value) {
      if (broken.contains(name) || broken.contains("all")) {
        throw new Failure(Failure.Kind.UNREACHABLE, "It refused the connection", "");
      }
      return new Found<>(
          value,
          partial.contains(name)
              ? Coverage.lacking(Coverage.Gap.PARTIAL, "A shard is missing.")
              : Coverage.COMPLETE);
    }

    @Override
    public Optional<Probe> probe() {
      onProbe.run();
      return part("probe", Optional.of(new Probe(null, null))).value();
    }

    @Override
    public Found<List<Alert>> active() {
      return part("active", alerts);
    }

    @Override
    public Found<List<Episode>> history(Window window) {
      return history == null
          ? Alerts.super.history(window)
          : part(
              "history",
              history.stream().filter(episode -> episode.end().isAfter(window.start())).toList());
    }

    @Override
    public List<Query> queries() {
      return List.of(new Query("cpu", "cpu", "cores"));
    }

    @Override
    public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
      long[] millis =
          Stream.iterate(window.start(), at -> !at.isAfter(window.end()), at -> at.plus(step))
              .mapToLong(Instant::toEpochMilli)
              .toArray();
      sink.accept(
          Series.of(
              Map.of(),
              millis,
              Arrays.stream(millis).mapToObj(Instant::ofEpochMilli).mapToDouble(cpu).toArray()));
      return part("series", 0).coverage();
    }

    @Override
    public Found<List<Line>> errors(Filter filter, int limit) {
      return part(
          "errors",
          errors.stream()
              .filter(
                  line ->
                      !line.time().isBefore(filter.window().start())
                          && !line.time().isAfter(filter.window().end()))
              .toList());
    }

    @Override
    public Found<List<Line>> sample(Filter filter, int limit) {
      return part("sample", List.of(new Line(filter.window().end(), "INFO", "", "ok", Map.of())));
    }

    @Override
    public Found<List<Line>> trace(String id, Window window, int limit) {
      return Found.whole(List.of());
    }

    @Override
    public Found<Long> count(Filter filter) {
      return Found.whole(1L);
    }
  }

  final Shop prod = new Shop();
  final Shop stage = new Shop();
  final TestHost host;
  volatile Instant now = START;
  private Cycle cycle;

  Rig(Path database, String digest) {
    host =
        TestHost.with(
                registry -> {
                  cycle = DigestPlugin.wire(registry);
                  registry.sourceType(
                      "shop", context -> context.name().equals("prod") ? prod : stage);
                  registry.sourceType("bare", _ -> new Source() {});
                })
            .clock(this)
            .settings(
                "sources: [{name: prod, type: shop}, {name: stage, type: shop}, {name: traces, type: bare}]\ndigest: {database: '"
                    + database
                    + "', schedule: '0 8 * * *', "
                    + digest
                    + "}")
            .start();
  }

  static Alerts.Alert alert(String name, String severity, Instant since, String summary) {
    return new Alerts.Alert(
        Map.of("alertname", name, "severity", severity),
        Map.of("summary", summary),
        Alerts.State.FIRING,
        since);
  }

  /** Moves the clock, and does one round of each service. */
  void tick(String later) {
    now = now.plus(Durations.parse(later));
    Future<Boolean> round =
        cycle
            .context()
            .start(
                Cycle.LIMIT,
                call -> {
                  cycle.poll().all(call);
                  Stream.of(Report.Type.values())
                      .forEach(type -> new Scheduler(cycle).runDue(type, call));
                  cycle.courier().deliver(call);
                  return true;
                });
    assertThat(round).succeedsWithin(Duration.ofMinutes(1));
  }

  Outcome trigger() {
    assertThat(host.call("trigger_digest", "source", "prod").text()).contains("\"done\"");
    return latest();
  }

  Outcome latest() {
    return host.call("get_latest_digest", "source", "prod");
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }

  @Override
  public void close() {
    host.close();
  }
}
