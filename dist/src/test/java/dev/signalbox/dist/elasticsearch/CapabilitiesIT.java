package dev.signalbox.dist.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.dist.elasticsearch.Events.Event;
import dev.signalbox.dist.elasticsearch.Events.Layout;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.testkit.LogsContract;
import dev.signalbox.testkit.MetricsContract;
import dev.signalbox.testkit.TestHost;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The source as other plugins see it. */
@Tag(Programs.EXTERNAL)
@ParameterizedClass
@MethodSource("dev.signalbox.dist.harness.RealElasticsearch#both")
record CapabilitiesIT(RealElasticsearch server) implements LogsContract, MetricsContract {
  private static final Instant START = TestHost.NOW.minusSeconds(3600);

  @BeforeAll
  static void store() {
    List<Event> events =
        IntStream.range(0, 600)
            .mapToObj(
                i ->
                    new Event(
                        START.plusSeconds(i * 6L),
                        i % 100 == 50 ? "Error" : "info",
                        "loans",
                        "\u001b[1mStep\u001b[0m " + i,
                        "t" + i / 3))
            .toList();
    RealElasticsearch.both().forEach(server -> Layout.ECS.store(server, "capable", events));
  }

  @Override
  public TestHost.Builder hostAt(String url) {
    return TestHost.with()
        .options("--plugins", Product.HOME.resolve("plugins").toString())
        .settings("sources:\n  - " + server.source("logs", "capable-*").replace(server.url(), url));
  }

  @Override
  public String backend() {
    return server.url();
  }

  @Override
  public String traceId() {
    return "t7";
  }

  @Override
  public String expression() {
    return "log.level:Error";
  }

  @Test
  void aSampleCoversTheWindowAndErrorsAreAllThere() {
    assertThat(
            read(Logs.class, logs -> logs.sample(filter(), 120)).value().stream()
                .map(line -> Duration.between(START, line.time()).toMinutes() / 10)
                .distinct())
        .hasSize(6);
    Found<List<Logs.Line>> errors = read(Logs.class, logs -> logs.errors(filter(), 6));
    assertThat(errors.coverage().gaps()).isEmpty();
    assertThat(errors.value())
        .hasSize(6)
        .startsWith(new Logs.Line(START.plusSeconds(300), "ERROR", "loans", "Step 50", Map.of()));
  }

  @Test
  void commonErrorsCanBeLeftOut() {
    assertThat(
            read(
                    Logs.class,
                    logs ->
                        logs.errorsWithout(filter(), List.of("50", "150", "250", "350", "450"), 5))
                .orElseThrow()
                .value())
        .extracting(Logs.Line::message)
        .containsExactly("Step 550");
  }

  @Test
  void eachSampleCountsTheStepThatEndsAtIt() {
    List<Series> all = new ArrayList<>();
    Instant first = START.plusSeconds(7);
    read(
        Metrics.class,
        metrics ->
            metrics.series(
                expression(),
                new Window(first, first.plusSeconds(1500)),
                Duration.ofMinutes(5),
                all::add));
    assertThat(all.getFirst().time(1)).isEqualTo(first.plusSeconds(300));
    assertThat(
            IntStream.range(0, all.getFirst().size()).mapToDouble(all.getFirst()::value).toArray())
        .containsExactly(0, 1, 0, 1, 0, 1);
  }
}
