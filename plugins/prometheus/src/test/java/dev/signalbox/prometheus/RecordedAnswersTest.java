package dev.signalbox.prometheus;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Failure;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockserver.model.HttpRequest;

/** What Prometheus 2.42 and 3.5 really answered. */
class RecordedAnswersTest {
  private final FakeUpstream upstream = new FakeUpstream();
  private final TestHost host =
      TestHost.with(new PrometheusPlugin()).source("prometheus", upstream.url()).start();

  @AfterEach
  void stop() {
    host.close();
  }

  private void replay(String version, String... names) {
    for (String name : names) {
      upstream.replay("recorded/prometheus-" + version + "/" + name + ".json");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2.42 | vector            | up{instance="127.0.0.1:19199", job="down"} 0 @ 2027-01-02T13:00:18.127Z
      3.5  | vector            | up{instance="127.0.0.1:19100", job="node"} 1 @ 2027-01-02T13:00:18.411Z
      2.42 | scalar            | scalar 1 @ 2027-01-02T13:00:18.135Z
      3.5  | scalar            | scalar 1 @ 2027-01-02T13:00:18.420Z
      3.5  | string            | string "a" @ 2027-01-02T13:00:18.426Z
      3.5  | nan               | {} NaN @
      3.5  | inf               | {} +Inf @
      3.5  | neg_inf           | {} -Inf @
      3.5  | exponent          | {a="b"} 1e+22 @
      3.5  | instant_matrix    | 2027-01-02T13:00:16.560Z 1
      3.5  | utf8_name         | {"http.server.duration", "service.name"="checkout"} 1 @
      3.5  | native_histogram  | count=7 sum=0.096550857 buckets={(0.002532889755177753,0.002762135864009951]:1 (
      3.5  | warning_quantile  | Note: Prometheus warns, so this may be partial: PromQL warning: quantile value should be between
      3.5  | info_not_counter  | Note: Prometheus remarks: PromQL info: metric might not be a counter
      3.5  | empty             | No series matched
      2.42 | parse_error       | [bad_data] Prometheus answered: invalid parameter "query"
      3.5  | parse_error       | [bad_data] Prometheus answered: invalid parameter "query"
      2.42 | execution_error   | [execution] Prometheus answered:
      3.5  | execution_error   | [execution] Prometheus answered:
      3.5  | timeout           | [timeout] Prometheus answered: query timed out in expression evaluation
      3.5  | timeout_before_parse | [timeout] Prometheus answered:
      """)
  void anInstantQueryShowsWhatWasSent(String version, String name, String expected) {
    replay(version, name);
    assertThat(host.call("prometheus_query", "query", "up").text()).contains(expected);
    assertThat(upstream.requests().getFirst().getQueryStringParameterList())
        .as("no time is sent unless given")
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2.42 | range_backfilled       | 2027-01-02T08:15:18Z 0.1
      3.5  | range_backfilled       | {code="500", service="checkout"}
      3.5  | range_scalar           | 2027-01-02T13:00:03Z 1
      3.5  | native_histogram_range | 2027-01-02T13:00:13Z count=6 sum=0.088700847
      3.5  | range_empty            | No series matched from 2026-01-01T11:00:00Z to 2026-01-01T12:00:00Z
      3.5  | range_of_range_vector  | [bad_data]
      """)
  void aRangeShowsWhatWasSent(String version, String name, String expected) {
    replay(version, name);
    assertThat(host.call("prometheus_query_range", "query", "up").text()).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"now-12h", "-12h", "2026-01-01T01:00:00+01:00", "1767225600", "1767225600000"})
  void everyFormOfATimeReachesTheServerAsSecondsAndIsEchoed(String start) {
    replay("3.5", "range_backfilled", "series_limit", "label_values");
    assertThat(
            List.of(
                host.call("prometheus_query_range", "query", "up", "start", start),
                host.call("prometheus_series", "match", "up", "start", start),
                host.call("prometheus_label_values", "label", "job", "start", start)))
        .allSatisfy(
            outcome ->
                assertThat(outcome.text())
                    .contains("2026-01-01T00:00:00Z to 2026-01-01T12:00:00Z"));
    assertThat(upstream.requests())
        .extracting(request -> request.getFirstQueryStringParameter("start"))
        .containsExactly("1767225600", "1767225600", "1767225600");
  }

  @Test
  void aStructuredWindowIsReadExactly() {
    replay("3.5", "range_backfilled");
    Outcome outcome = host.call("query_prometheus", "query", "up", "window", "2h30m", "step", "1m");
    HttpRequest sent = upstream.requests().getFirst();
    assertThat(
            Long.parseLong(sent.getFirstQueryStringParameter("end"))
                - Long.parseLong(sent.getFirstQueryStringParameter("start")))
        .isEqualTo(150 * 60);
    assertThat(outcome.at("/window/start")).isEqualTo("2026-01-01T09:30:00Z");
    assertThat(outcome.at("/series/0/points/0"))
        .isEqualTo(Map.of("time", "2027-01-02T08:00:18Z", "value", 0.1));
    assertThat(host.call("query_prometheus", "query", "up", "window", "24h", "step", "1m").text())
        .contains("[invalid_argument]", "1441 points", "step of 5m");
    assertThat(host.call("query_prometheus", "query", "up", "windw", "6h").text())
        .contains("Did you mean \"window\"?");
  }

  @Test
  void valuesThatAreNotNumbersAreDroppedAndSaidToBe() {
    replay("3.5", "warning_quantile");
    Outcome outcome = host.call("query_prometheus", "query", "up");
    assertThat(outcome.list("/series")).isEmpty();
    assertThat(outcome.list("/incomplete")).containsExactly("partial");
    assertThat(outcome.text()).contains("NaN or infinite");
  }

  @Test
  void anInstantRangeSelectorIsThinnedAndCountsItsLoss() {
    upstream.answer(
        "/api/v1/query",
        IntStream.range(0, 2000)
            .mapToObj(i -> "[" + (1767225600 + i) + ",\"" + (i == 1234 ? 7 : 1) + "\"]")
            .collect(
                joining(
                    ",",
                    "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[{\"metric\":{},\"values\":[",
                    "]}]}}")));
    Outcome outcome = host.call("query_prometheus", "query", "up[7d]");
    assertThat(outcome.list("/series/0/points"))
        .hasSizeLessThanOrEqualTo(500)
        .contains(Map.of("time", "2026-01-01T00:20:34Z", "value", 7));
    assertThat(outcome.at("/points_omitted"))
        .isEqualTo(2000 - outcome.list("/series/0/points").size());
  }

  @Test
  void fiveThousandWideSeriesFitTheBudgetWholeAndCounted() {
    String labels =
        IntStream.range(0, 19)
            .mapToObj(i -> "\"label" + i + "\":\"value" + i + "\"")
            .collect(joining(","));
    upstream.answer(
        "/api/v1/query",
        IntStream.range(0, 5000)
            .mapToObj(
                i ->
                    "{\"metric\":{"
                        + labels
                        + ",\"pod\":\"p"
                        + i
                        + "\"},\"value\":[1767225600,\""
                        + i
                        + "\"]}")
            .collect(
                joining(
                    ",",
                    "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[",
                    "]}}")));
    String text = host.call("prometheus_query", "query", "x").text();
    long shown =
        text.lines().filter(line -> line.matches("\\{.*pod=\"p(\\d+)\"} \\1 @ .*Z")).count();
    assertThat(text)
        .hasSizeBetween(30_000, 32_768)
        .hasLineCount((int) shown + 2)
        .contains("\n" + (5000 - shown) + " of 5000 series not shown.");
    Outcome structured = host.call("query_prometheus", "query", "x");
    assertThat(
            List.of(
                structured.at("/series_total"),
                structured.at("/series_omitted"),
                structured.list("/series").size()))
        .containsExactly(5000, 4900, 100);
    assertThat(structured.text()).hasSizeLessThanOrEqualTo(32_768);
  }

  @Test
  void aSearchGivesItsTotalAndSurvivesFailingMetadata() {
    upstream.answer(
        "/api/v1/label/__name__/values",
        IntStream.range(100, 400)
            .mapToObj(i -> "\"Node_" + i + "\"")
            .collect(joining(",", "{\"status\":\"success\",\"data\":[\"up\",", "]}")));
    upstream.answer("/api/v1/metadata", 500, "text/plain", "no metadata here");
    assertThat(host.call("prometheus_search_metrics", "pattern", "node").text())
        .contains(
            "300 metric names",
            "Node_149\n250 of 300 names not shown",
            "Warning",
            "no metadata here");
    assertThat(host.call("prometheus_search_metrics", "pattern", "*node*").error())
        .isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    assertThat(host.call("prometheus_search_metrics", "pattern", "((a{999}){999}){999}").error())
        .isEqualTo(Failure.Kind.TOO_LARGE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.42", "3.5"})
  void discoveryTools(String version) {
    replay(version, "metadata", "targets", "rules", "alerts", "label_values");
    upstream.answer(
        "/api/v1/label/__name__/values",
        "{\"status\":\"success\",\"data\":[\"node_cpu_seconds_total\",\"up\"]}");
    assertThat(host.call("prometheus_search_metrics", "pattern", "cpu").text())
        .contains("node_cpu_seconds_total (counter) Seconds the CPUs spent in each mode.");
    assertThat(host.call("prometheus_label_values", "label", "job", "limit", 2).text())
        .endsWith("down\nnode\n1 of 3 values not shown. Raise limit, or narrow with match.");
    assertThat(host.call("prometheus_targets").text())
        .startsWith("Targets: 1 failing, 2 healthy. Rules: 1 failing, ")
        .contains(
            "DOWN target {instance=\"127.0.0.1:19199\", job=\"down\"}",
            "connection refused",
            "found duplicate series")
        .doesNotContain("UP target");
    assertThat(host.use(Alerts.class, Alerts::active).value())
        .extracting(alert -> alert.labels().get("alertname") + " " + alert.state())
        .contains("TargetDown FIRING", "SlowBurn PENDING");
  }

  @Test
  void aServerThatScrapesNothingSaysSo() {
    upstream.answer("/api/v1/targets", "{\"status\":\"success\",\"data\":{\"activeTargets\":[]}}");
    assertThat(host.call("prometheus_targets").text()).startsWith("Targets: this server has none.");
  }

  @Test
  void failingRulesAreNotCrowdedOutByTargets() {
    replay("3.5", "targets", "rules");
    assertThat(host.call("prometheus_targets").text())
        .containsSubsequence("found duplicate series", "DOWN target");
  }

  @Test
  void unreadableRulesNeverCountAsHealthy() {
    replay("3.5", "targets");
    assertThat(host.call("prometheus_targets").text())
        .contains("Targets: 1 failing", "Rules: could not be read.");
  }

  @Test
  void aLabelNameCannotReachAnotherEndpoint() {
    assertThat(host.call("prometheus_label_values", "label", "..").error())
        .isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    host.call("prometheus_label_values", "label", "../../admin");
    assertThat(upstream.requests())
        .singleElement()
        .satisfies(
            sent ->
                assertThat(sent.getPath().getValue())
                    .endsWith("/api/v1/label/U___2e__2e__2f__2e__2e__2f_admin/values"));
  }

  @Test
  void aLongQueryGoesInAForm() {
    replay("3.5", "vector");
    assertThat(host.call("prometheus_query", "query", "up" + " or up".repeat(1000)).error())
        .isNull();
    assertThat(upstream.requests().getFirst().getMethod().getValue()).isEqualTo("POST");
  }
}
