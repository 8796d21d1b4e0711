package dev.signalbox.investigate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Series;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Window;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CapabilityToolsTest {
  /**
   * A source that fails, or has as many warnings for checkout as its setting says, and two critical
   * alerts.
   */
  record Fake(Settings settings) implements Alerts, Metrics {
    record Settings(
        @Default("0") int warnings,
        @Default("false") boolean down,
        @Default("[]") List<Query> queries) {}

    @Override
    public Found<List<Alert>> active() {
      if (settings.down()) {
        throw new Failure(Failure.Kind.UNREACHABLE, "It is down", "Wait.");
      }
      return Found.whole(
          Stream.concat(
                  IntStream.range(0, settings.warnings())
                      .mapToObj(i -> alert("Slow" + i, "checkout", "warning")),
                  Stream.of(
                      alert("Down", "checkout", "critical"), alert("Down", "payments", "page")))
              .toList());
    }

    private static Alert alert(String name, String service, String severity) {
      return new Alert(
          Map.of("alertname", name, "service", service, "severity", severity),
          Map.of(),
          State.FIRING,
          TestHost.NOW);
    }

    @Override
    public List<Query> queries() {
      return settings.queries();
    }

    @Override
    public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
      if (query.equals("bad")) {
        throw new Failure(Failure.Kind.BAD_DATA, "No such thing", "");
      }
      IntStream.range(0, Integer.parseInt(query))
          .forEach(
              i ->
                  sink.accept(
                      Series.of(
                          Map.of("n", "" + i),
                          new long[] {window.end().toEpochMilli()},
                          new double[] {i})));
      return Coverage.COMPLETE;
    }
  }

  private static Outcome call(String sources, String tool, Object... arguments) {
    SignalPlugin fake =
        registry ->
            registry.sourceType(
                "fake", Fake.class, Fake.Settings.class, (_, settings) -> new Fake(settings));
    try (TestHost host =
        TestHost.with(new InvestigatePlugin(), fake)
            .settings("sources: [" + sources + "]")
            .start()) {
      return host.call(tool, arguments);
    }
  }

  @Test
  void anUnreadSourceHasANullTotalAndMakesTheSumAFloor() {
    Outcome alerts =
        call(
            "{name: a, type: fake, warnings: 1}, {name: b, type: fake, down: true}, {name: c, type: gone}",
            "get_active_alerts");
    assertThat(alerts.text())
        .contains(
            "\"scraped_alerts_total\":3,\"sources_unscraped\":2",
            "\"source\":\"b\",\"error\":\"[unreachable] It is down. Wait.\",\"alerts_total\":null",
            "no loaded plugin has the source type");
    assertThat(alerts.list("/incomplete")).containsExactly("partial");
  }

  @Test
  void withNoSourceReadTheTotalIsNullNotZero() {
    assertThat(call("{name: b, type: fake, down: true}", "get_active_alerts").text())
        .contains("\"scraped_alerts_total\":null");
  }

  @Test
  void oneGroupsWarningsNeverPushOutAnothersCriticalAlert() {
    Outcome alerts = call("{name: a, type: fake, warnings: 300}", "get_active_alerts");
    assertThat(
            List.of(
                alerts.at("/sources/0/alerts_total"),
                alerts.at("/sources/0/alerts_omitted"),
                alerts.list("/sources/0/groups/0/alerts").size()))
        .containsExactly(302, 202, 99);
    assertThat(alerts.at("/sources/0/groups/1/correlation_key")).isEqualTo("service=payments");
    assertThat(alerts.at("/sources/0/groups/1/severity")).isEqualTo("critical");
  }

  @Test
  void aWideQueryDoesNotCrowdOutTheOthersAndAFailedOneIsNamed() {
    String source =
        "{name: a, type: fake, queries: [{name: wide, query: 500}, {name: narrow, query: 1}, {name: broken, query: bad}]}";
    Outcome all = call(source, "query_metrics");
    assertThat(
            List.of(all.at("/series_total"), all.at("/series_omitted"), all.at("/series/1/query")))
        .containsExactly(501, 401, "narrow");
    assertThat(all.list("/notes").toString()).contains("\"broken\" failed: [bad_data]");
    assertThat(call(source, "query_metrics", "query", "broken").error())
        .isEqualTo(Failure.Kind.BAD_DATA);
    assertThat(call(source, "query_metrics", "query", "narow").text())
        .contains("Did you mean \"narrow\"?");
  }

  @Test
  void aSourceWithNoQueriesSaysSo() {
    assertThat(call("{name: a, type: fake}", "query_metrics").text())
        .contains("\"series_total\":0,\"series\":[]", "no configured queries");
  }

  @Test
  void sourcesAreListedWithTheirCapabilitiesOrTheirError() {
    Outcome listed =
        call(
            "{name: a, type: fake, description: Main, queries: [{name: q, query: 1}]}, {name: c, type: gone}",
            "list_sources");
    assertThat(listed.at("/sources/0"))
        .isEqualTo(
            Map.of(
                "name",
                "a",
                "type",
                "fake",
                "description",
                "Main",
                "capabilities",
                List.of("metrics", "alerts"),
                "queries",
                List.of("q")));
    assertThat(listed.at("/sources/1/error")).asString().contains("failed to start");
  }
}
