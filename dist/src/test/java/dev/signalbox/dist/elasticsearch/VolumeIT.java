package dev.signalbox.dist.elasticsearch;

import static dev.signalbox.dist.elasticsearch.Events.ago;
import static dev.signalbox.dist.elasticsearch.Events.error;
import static dev.signalbox.dist.elasticsearch.Events.info;
import static dev.signalbox.dist.elasticsearch.Events.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.elasticsearch.Events.Event;
import dev.signalbox.dist.elasticsearch.Events.Layout;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Counts and traces past the limits at which a server stops counting and paging. */
@Tag(Programs.EXTERNAL)
@ParameterizedClass
@MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
record VolumeIT(Engine engine) {
  private static final String INDEX = "volume-dynamic";

  @BeforeAll
  static void store() {
    List<Event> events = new ArrayList<>();
    // 10,100 traces in one instant, which is more than a page; the other lines are one trace's
    // retries.
    IntStream.range(0, 36_900)
        .forEach(
            i ->
                events.add(
                    error(
                        i < 10_100 ? 600 : 500 - i / 100,
                        "java.io.EOFException: stream ended",
                        i < 10_100 ? "t" + i : "poison")));
    events.add(info(900, "Poison received", "poison"));
    events.add(info(10, "Poison parked", "poison"));
    IntStream.range(0, 5000)
        .forEach(
            i ->
                events.add(
                    new Event(
                        ago(900).plusMillis(i),
                        i == 4999 ? "error" : "info",
                        "loans",
                        i == 4999 ? "Out of funds" : "Step " + i,
                        "long")));
    IntStream.range(0, 90)
        .forEach(
            i ->
                events.add(
                    new Event(
                        ago(900).plusMillis(i),
                        i == 60 ? "error" : "info",
                        "loans",
                        "Row " + i + " " + "wide ".repeat(200),
                        "wide")));
    RealElasticsearch.both().parallelStream()
        .forEach(server -> Layout.DYNAMIC.store(server, "volume", events));
  }

  private McpClient.Called trace(String tool, String id) {
    return engine.call(tool, "index", INDEX, "trace_id", id, "time_range", last("2h"));
  }

  @Test
  void countsAreExactPastTenThousand() {
    for (String error : List.of("stream ended", "EOFException", "EOFException: stream ended")) {
      assertThat(
              engine
                  .call("get_error_frequency", "index", INDEX, "error_type", error, "window", "24h")
                  .text())
          .startsWith(
              "{\"count\":36900,\"first_seen\":\""
                  + ago(600)
                  + "\",\"last_seen\":\""
                  + ago(132)
                  + "\",\"pattern\":\"java.io.EOFException: stream ended\"")
          .doesNotContain("incomplete", "Note:");
    }
    JsonNode found =
        engine
            .call("elasticsearch_search", "index", INDEX, "query", "\"stream ended\"", "limit", 2)
            .structure();
    assertThat(found.path("total").asInt()).isEqualTo(36_900);
    assertThat(found.path("lines_omitted").asInt()).isEqualTo(36_898);
    assertThat(found.at("/lines/0/timestamp").asString()).isEqualTo(ago(132).toString());
  }

  @Test
  void tracesAreCountedExactlyAcrossPagesOfEqualTime() {
    JsonNode verdict =
        engine.call("triage_dead_letter", "index", INDEX, "trace_id", "poison").structure();
    assertThat(verdict.path("storm_window_count").asInt()).isEqualTo(10_101);
    assertThat(verdict.has("incomplete")).isFalse();
    assertThat(verdict.path("context").asString())
        .hasSizeLessThanOrEqualTo(8000)
        .contains("Poison received")
        .endsWith("Poison parked");
  }

  @Test
  void moreRetriesThanAreScannedHideNeitherAStormNorItsStart() {
    RealElasticsearch server = engine.server();
    // With the copy, one other trace has the newest 53,600 lines.
    server.api("PUT", "/" + INDEX + "/_block/write", null);
    server.api(
        "POST",
        "/" + INDEX + "/_clone/retries-copy",
        "{\"settings\": {\"index.number_of_replicas\": 0}}");
    server.api("GET", "/_cluster/health/retries-copy?wait_for_status=green&timeout=2m", null);
    server.load(
        "retries-own", Stream.of(error(20, "java.io.EOFException: stream ended", "late").flat()));
    JsonNode verdict =
        engine
            .call("triage_dead_letter", "index", INDEX + ",retries-*", "trace_id", "late")
            .structure();
    assertThat(verdict.path("classification").asString()).isEqualTo("storm");
    assertThat(verdict.path("first_seen").asString()).isEqualTo(ago(600).toString());
    assertThat(verdict.at("/incomplete/0").asString()).isEqualTo("partial");
  }

  @Test
  void aLongTraceStillShowsItsLastError() {
    String context = trace("get_trace_context", "long").text();
    assertThat(context)
        .hasSizeBetween(7900, 8000)
        .startsWith("[" + ago(900) + "] [INFO ] [loans] Step 0\n")
        .endsWith("[ERROR] [loans] Out of funds")
        .contains(
            "[INFO ] [signalbox] " + (5000 - (context.lines().count() - 1)) + " lines omitted\n");
    JsonNode entries = trace("search_logs", "long").structure();
    assertThat(
            List.of(
                entries.path("total").asInt(),
                entries.path("omitted").asInt(),
                entries.path("result").size()))
        .containsExactly(5000, 4900, 100);
    assertThat(entries.at("/result/99/message").asString()).isEqualTo("Out of funds");
    assertThat(trace("search_logs", "poison").structure().path("total").asInt()).isEqualTo(26_802);
  }

  @Test
  void aTextThatMustShrinkKeepsTheErrorAndTheEnd() {
    McpClient.Called wide = trace("search_logs", "wide");
    assertThat(wide.structure().path("result")).hasSize(90);
    assertThat(wide.text())
        .hasSizeLessThan(32_768)
        .contains("Row 0 ", "Row 60 ", "Row 89 ", "of the trace's 90 entries");
  }
}
