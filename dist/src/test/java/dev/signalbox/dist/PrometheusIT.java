package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Fleet;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealPrometheus;
import dev.signalbox.dist.harness.StdioClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The packaged product against a real Prometheus, on both transports. */
@Tag(Programs.EXTERNAL)
class PrometheusIT {
  private static final Fleet FLEET = Fleet.endingNow(1);
  private static RealPrometheus prometheus;
  private static Product product;
  private static StdioClient stdio;
  private static HttpClient http;

  @BeforeAll
  static void start() {
    prometheus =
        RealPrometheus.start(
            FLEET,
            """
        global: {scrape_interval: 1s, evaluation_interval: 1s}
        rule_files: [rules.yml]
        scrape_configs:
          - {job_name: self, static_configs: [{targets: ['SELF']}]}
          - {job_name: lost, metrics_path: /nothing, static_configs: [{targets: ['SELF']}]}
        """,
            """
        groups:
          - name: checks
            rules:
              - {alert: TargetDown, expr: up == 0, labels: {severity: critical}, annotations: {summary: '{{ $labels.job }} is down'}}
              - {alert: Later, expr: vector(1), for: 1h}
              - {record: broken, expr: 'up * on () up'}
        """);
    Programs.await(
        "the first scrapes",
        Duration.ofSeconds(90),
        () ->
            prometheus.api("alerts").path("alerts").size() == 2
                && !prometheus.api("metadata").isEmpty());
    product =
        new Product()
            .settings(
                "sources: [{name: prod, type: prometheus, url: '"
                    + prometheus.url()
                    + "', queries: [{name: workers, query: 'sum by (service) (workers)'}]}]");
    stdio = product.stdio();
    http = product.serve();
  }

  @AfterAll
  static void stop() {
    stdio.close();
    http.close();
    prometheus.close();
  }

  static List<McpClient> clients() {
    return List.of(stdio, http);
  }

  private static Instant time(JsonNode seconds) {
    return Instant.ofEpochMilli(Math.round(seconds.asDouble() * 1000));
  }

  private static List<String> rows(McpClient.Called called) {
    return called.text().lines().skip(1).toList();
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clients")
  void textValuesEqualTheApisOwn(McpClient client) {
    Instant at = FLEET.incident().plusSeconds(120);
    assertThat(
            rows(
                client.call("prometheus_query", "query", Fleet.ERROR_RATIO, "time", at.toString())))
        .hasSize(20)
        .containsExactlyInAnyOrderElementsOf(
            prometheus
                .api("query", "query", Fleet.ERROR_RATIO, "time", at)
                .path("result")
                .valueStream()
                .map(
                    series ->
                        "{service="
                            + series.at("/metric/service")
                            + "} "
                            + series.at("/value/1").asString()
                            + " @ "
                            + at)
                .toList());

    String one = "sum(rate(http_requests_total{service=\"payments\"}[2m]))";
    assertThat(
            rows(
                    client.call(
                        "prometheus_query_range",
                        "query",
                        one,
                        "start",
                        FLEET.start().toString(),
                        "end",
                        at.toString(),
                        "step",
                        "1m",
                        "detail",
                        "points"))
                .stream()
                .skip(1))
        .hasSizeGreaterThan(200)
        .containsExactlyElementsOf(
            prometheus
                .api("query_range", "query", one, "start", FLEET.start(), "end", at, "step", 60)
                .at("/result/0/values")
                .valueStream()
                .map(point -> "  " + time(point.get(0)) + " " + point.get(1).asString())
                .toList());
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clients")
  void structuredValuesEqualTheApisOwn(McpClient client) {
    String query = "sum by (service) (workers)";
    for (JsonNode answer :
        List.of(
            client
                .call("query_prometheus", "query", query, "window", "2h30m", "step", "5m")
                .structure(),
            client.call("query_metrics", "window", "2h30m", "step", "5m").structure())) {
      Map<String, List<String>> expected = new HashMap<>();
      prometheus
          .api(
              "query_range",
              "query",
              query,
              "start",
              answer.at("/window/start").asString(),
              "end",
              answer.at("/window/end").asString(),
              "step",
              300)
          .path("result")
          .forEach(
              series ->
                  expected.put(
                      series.at("/metric/service").asString(),
                      series
                          .path("values")
                          .valueStream()
                          .map(
                              point ->
                                  time(point.get(0))
                                      + "="
                                      + Double.parseDouble(point.get(1).asString()))
                          .toList()));
      Map<String, List<String>> actual = new HashMap<>();
      answer
          .path("series")
          .forEach(
              series ->
                  actual.put(
                      series.at("/labels/service").asString(),
                      series
                          .path("points")
                          .valueStream()
                          .map(
                              point ->
                                  point.path("time").asString()
                                      + "="
                                      + point.path("value").asDouble())
                          .toList()));
      assertThat(actual).hasSize(20).isEqualTo(expected);
    }
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clients")
  void namesTargetsAndAlertsEqualTheApisOwn(McpClient client) {
    assertThat(rows(client.call("prometheus_label_values", "label", "service")))
        .hasSize(20)
        .isEqualTo(
            prometheus.api("label/service/values").valueStream().map(JsonNode::asString).toList());
    assertThat(rows(client.call("prometheus_label_values", "match", "workers")))
        .isEqualTo(
            prometheus
                .api("labels", "match[]", "workers")
                .valueStream()
                .map(JsonNode::asString)
                .toList());
    assertThat(rows(client.call("prometheus_series", "match", "workers")))
        .hasSize(100)
        .containsExactlyInAnyOrderElementsOf(
            prometheus
                .api("series", "match[]", "workers")
                .valueStream()
                .map(
                    labels ->
                        "workers{job=\"fleet\", namespace=\"prod\", pod="
                            + labels.get("pod")
                            + ", service="
                            + labels.get("service")
                            + "}")
                .toList());
    assertThat(rows(client.call("prometheus_search_metrics", "pattern", "^go_goroutines$")))
        .containsExactly(
            "go_goroutines (gauge) "
                + prometheus.api("metadata").at("/go_goroutines/0/help").asString());
    Programs.await(
        "the rule to fail",
        Duration.ofSeconds(30),
        () -> prometheus.api("rules").toString().contains("\"err\""));
    assertThat(client.call("prometheus_targets").text())
        .startsWith("Targets: 1 failing, 1 healthy. Rules: 1 failing, 2 healthy.")
        .contains("job=\"lost\"}: server returned HTTP status 404", "ERR rule broken");
    JsonNode alerts = client.call("get_active_alerts").structure();
    assertThat(alerts.path("scraped_alerts_total").asInt()).isEqualTo(2);
    assertThat(alerts.at("/sources/0/groups/0/alerts/0/annotations/summary").asString())
        .isEqualTo("lost is down");
    assertThat(alerts.at("/sources/0/groups/1/alerts/0/state").asString()).isEqualTo("pending");
  }

  private static String range(String query, String step) {
    return stdio
        .call(
            "prometheus_query_range",
            "query",
            query,
            "start",
            FLEET.start().toString(),
            "end",
            FLEET.end().toString(),
            "step",
            step)
        .text();
  }

  @Test
  void whichServiceBroke() {
    JsonNode peak =
        prometheus
            .api(
                "query_range",
                "query",
                "topk(1, " + Fleet.ERROR_RATIO + ")",
                "start",
                FLEET.start(),
                "end",
                FLEET.end(),
                "step",
                60)
            .path("result")
            .valueStream()
            .flatMap(series -> series.path("values").valueStream())
            .max(Comparator.comparingDouble(point -> Double.parseDouble(point.get(1).asString())))
            .orElseThrow();
    String text = range(Fleet.ERROR_RATIO, "1m");
    assertThat(text).hasSizeLessThan(6000);
    assertThat(text.lines().toList().get(1))
        .startsWith("{service=\"payments\"} SPIKE to 0.3")
        .contains(" at " + time(peak.get(0)));
  }

  @ParameterizedTest
  @CsvSource({"workers,cart,DIP,1,3", "queue_depth,ledger,RISE,0,0", "cache_bytes,geo,STOPPED,0,5"})
  void aDipAShiftAndAStopComeFirstToo(
      String metric, String service, String kind, int earliest, int latest) {
    String text = range("sum by (service) (" + metric + ")", "1m");
    String first = text.lines().toList().get(1);
    assertThat(text).hasSizeLessThan(6000);
    assertThat(first).startsWith("{service=\"" + service + "\"} " + kind);
    assertThat(Instant.parse(first.replaceFirst(".*?(\\d{4}-\\S+Z).*", "$1")))
        .isBetween(
            FLEET.incident().plusSeconds(60L * earliest),
            FLEET.incident().plusSeconds(60L * latest));
  }

  @Test
  void aStepThatSkipsTheSpikeIsWarnedOf() {
    assertThat(range(Fleet.ERROR_RATIO, "15m")).contains("most of the window was not looked at");
  }

  @Test
  void twoThousandSeriesAreSummarisedAsTheyStream() {
    try (McpClient fresh = product.stdio()) {
      String text =
          fresh
              .call(
                  "prometheus_query_range",
                  "query",
                  "{job=\"fleet\"}",
                  "start",
                  FLEET.start().toString(),
                  "end",
                  FLEET.end().toString(),
                  "step",
                  "30s")
              .text();
      assertThat(text)
          .startsWith("2000 series")
          .contains(" of 2000 series not shown")
          .hasSizeLessThan(6000);
      assertThat(fresh.child().peakMegabytes()).isBetween(1L, 199L);
    }
  }

  @Test
  void thePythonClientListsAndCallsOnBothTransports() {
    ProcessBuilder python = product.command();
    python.command(
        Programs.path("conda/bin/python"),
        Path.of("src/test/python/list_and_call.py").toAbsolutePath().toString(),
        python.command().getFirst(),
        http.url() + "/mcp",
        Product.TOKEN);
    Child.Exit exit = new Child(python, false).exit();
    assertThat(exit.out().lines())
        .as(exit.err())
        .containsExactly("stdio True 100", "http True 100");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theInspectorListsAndCalls(boolean onStdio) {
    assertThat(
            inspect(onStdio, "--method", "tools/list")
                .path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asString()))
        .contains("prometheus_query");
    assertThat(
            inspect(
                    onStdio,
                    "--method",
                    "tools/call",
                    "--tool-name",
                    "query_prometheus",
                    "--tool-arg",
                    "query=count(workers)")
                .at("/structuredContent/series/0/points/0/value")
                .asInt())
        .isEqualTo(100);
  }

  private static JsonNode inspect(boolean onStdio, String... arguments) {
    ProcessBuilder inspector = product.command();
    List<String> target =
        onStdio
            ? List.of(inspector.command().getFirst(), "stdio")
            : List.of(
                http.url() + "/mcp",
                "--transport",
                "http",
                "--header",
                "Authorization: Bearer " + Product.TOKEN);
    inspector.command(
        Stream.of(
                List.of(Programs.path("npm/node_modules/.bin/mcp-inspector"), "--cli"),
                target,
                List.of(arguments))
            .flatMap(List::stream)
            .toList());
    inspector.environment().put("PATH", Programs.path("conda/bin") + ":/usr/bin:/bin");
    Child.Exit exit = new Child(inspector, false).exit();
    assertThat(exit.status()).as(exit.err()).isZero();
    return exit.json();
  }
}
