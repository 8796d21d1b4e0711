package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealPrometheus;
import dev.signalbox.dist.harness.StdioClient;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/**
 * what_changed on each form of metric in a real Prometheus. Each form has a {@code team} of its
 * own, and changes 20 minutes before the end.
 */
@Tag(Programs.EXTERNAL)
class DiscoveryIT {
  private static final Instant END = Instant.parse("2025-01-01T12:00:00Z");
  private static final String AWKWARD = "a\"} or up{b=\"\\";
  private static RealPrometheus prometheus;
  private static StdioClient client;

  @BeforeAll
  static void start() {
    prometheus = RealPrometheus.start(DiscoveryIT::write);
    client = new Product().variable("PROMETHEUS_URL", prometheus.url()).stdio();
  }

  @AfterAll
  static void stop() {
    client.close();
    prometheus.close();
  }

  private static void write(Writer out) throws IOException {
    samples(out, "up{team=\"scraped\"}", 30, _ -> 1);
    for (boolean ill : List.of(true, false)) {
      String service = "service=\"" + (ill ? "ill" : "well") + "\"";
      counter(
          out, "calls_total{team=\"status\",code=\"200\"," + service + "}", 30, 90, ill ? 60 : 90);
      counter(out, "calls_total{team=\"status\",code=\"404\"," + service + "}", 30, 10, 10);
      counter(
          out, "calls_total{team=\"status\",code=\"503\"," + service + "}", 30, 0, ill ? 30 : 0);
      counter(out, "wait_seconds_sum{team=\"summary\"," + service + "}", 30, 10, ill ? 50 : 10);
      counter(out, "wait_seconds_count{team=\"summary\"," + service + "}", 30, 100, 100);
      for (String bound : List.of("1", "11", "+Inf")) {
        counter(
            out,
            "rpc_seconds_bucket{team=\"buckets\",le=\"" + bound + "\"," + service + "}",
            30,
            100,
            ill && bound.equals("1") ? 0 : 100);
      }
      counter(out, "hits{team=\"undeclared\"," + service + "}", 30, 100, ill ? 10 : 100);
      counter(out, "jobs_total{team=\"slow\"," + service + "}", 300, 100, ill ? 0 : 100);
      counter(
          out, "runs_total{team=\"mixed\"," + service + "}", ill ? 300 : 30, 100, ill ? 0 : 100);
      counter(out, "sends{team=\"slowundeclared\"," + service + "}", 300, 100, ill ? 0 : 100);
      samples(
          out,
          "oldest_task_age_seconds{team=\"age\"," + service + "}",
          30,
          ago -> ill && ago < 1200 ? 900 : 1);
      samples(out, "inf{team=\"keyword\"," + service + "}", 30, ago -> ill && ago < 1200 ? 900 : 1);
      samples(
          out,
          "heap_bytes{team=\"instance\",service=\"one\",instance=\""
              + (ill ? "ill" : "well")
              + "\"}",
          30,
          ago -> ill && ago < 1200 ? 900 : 100);
      samples(
          out,
          "heap_bytes{team=\"awkward\",service="
              + McpClient.JSON.writeValueAsString(ill ? AWKWARD : "well")
              + "}",
          30,
          ago -> ill && ago < 1200 ? 900 : 100);
      counter(
          out,
          "node_cpu_seconds_total{team=\"idle\",mode=\"idle\"," + service + "}",
          30,
          0.9,
          ill ? 0.1 : 0.9);
      counter(
          out,
          "node_cpu_seconds_total{team=\"idle\",mode=\"user\"," + service + "}",
          30,
          0.1,
          ill ? 0.9 : 0.1);
      for (int i = 0; i < 100; i++) {
        counter(out, "part" + i + "_total{team=\"many\"," + service + "}", 60, 5, 5);
      }
    }
  }

  private static void counter(Writer out, String series, int scrape, double before, double after)
      throws IOException {
    samples(
        out,
        series,
        scrape,
        ago -> before * (9000 - Math.max(ago, 1200)) + after * Math.max(0, 1200 - ago));
  }

  private static void samples(Writer out, String series, int scrape, IntToDoubleFunction value)
      throws IOException {
    for (int ago = 9000; ago >= 0; ago -= scrape) {
      out.write(
          series + " " + value.applyAsDouble(ago) + " " + (END.getEpochSecond() - ago) + "\n");
    }
  }

  private static JsonNode ask(String team) {
    return client
        .call("what_changed", "end", END.toString(), "match", "team=\"" + team + "\"")
        .structure();
  }

  @ParameterizedTest
  @CsvSource({
    "status, error ratio of calls_total rose from 0 to 0.3, 0.3",
    "summary, typical wait_seconds rose from 0.1 to 0.5, 0.5",
    "buckets, typical rpc_seconds rose from 0.9 to 10, 10",
    "undeclared, rate of hits fell from 100 to 10, 10",
    "slow, rate of jobs_total fell from 100 to 0, 0",
    "mixed, rate of runs_total fell from 100 to 0, 0",
    "slowundeclared, rate of sends fell from 100 to 0, 0",
    "age, oldest_task_age_seconds rose from 1 to 900, 900",
    "keyword, inf rose from 1 to 900, 900",
    "instance, heap_bytes rose from 100 to 900, 900",
    "awkward, heap_bytes rose from 100 to 900, 900",
    "idle, rate of node_cpu_seconds_total rose from 0.1 to 0.9, 0.9"
  })
  void theChangeIsFoundAndItsQueryShowsIt(String team, String summary, double level) {
    JsonNode answer = ask(team);
    assertThat(answer.path("suspects").findValuesAsString("name"))
        .as(answer.toString())
        .containsExactly(team.equals("awkward") ? AWKWARD : "ill");
    JsonNode evidence = answer.at("/suspects/0/evidence/0");
    assertThat(evidence.path("summary").asString()).startsWith(summary + ",");
    JsonNode shown =
        prometheus
            .api("query", "query", evidence.path("query").asString(), "time", END)
            .path("result");
    assertThat(shown).hasSize(1);
    assertThat(Double.parseDouble(shown.at("/0/value/1").asString()))
        .isCloseTo(level, within(1e-6));
  }

  @Test
  void aHundredMetricsTakeAFewQueriesAndReportProgress() {
    double before = rangeQueries();
    client.send(
        McpClient.message(
            "p",
            "tools/call",
            Map.of(
                "name",
                "what_changed",
                "arguments",
                Map.of("end", END.toString(), "match", "team=\"many\""),
                "_meta",
                Map.of("progressToken", 1))));
    List<Double> progress = new ArrayList<>();
    JsonNode message = client.next();
    for (; !message.has("id"); message = client.next()) {
      progress.add(message.at("/params/progress").asDouble());
    }
    assertThat(progress).isNotEmpty().isSorted().doesNotHaveDuplicates();
    assertThat(message.at("/result/structuredContent/changed").toString()).isEqualTo("false");
    assertThat(message.at("/result/structuredContent/series_examined").asInt()).isEqualTo(200);
    assertThat(rangeQueries() - before).isBetween(1.0, 10.0);
  }

  private static double rangeQueries() {
    return HttpClient.fetch("GET", prometheus.url() + "/metrics", null)
        .body()
        .lines()
        .filter(
            line ->
                line.startsWith("prometheus_http_requests_total") && line.contains("query_range"))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  @Test
  void aMisspeltMatchOrAWindowPastTheDataIsNotQuiet() {
    for (JsonNode answer : List.of(ask("mnay"), client.call("what_changed").structure())) {
      assertThat(answer.path("changed").isNull()).as(answer.toString()).isTrue();
      assertThat(answer.path("sources_unread").toString()).isEqualTo("[\"prometheus\"]");
    }
  }
}
