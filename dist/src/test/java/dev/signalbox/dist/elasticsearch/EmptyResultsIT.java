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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way of finding nothing has its own explanation. */
@Tag(Programs.EXTERNAL)
@ParameterizedClass
@MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
record EmptyResultsIT(Engine engine) {
  private static final String INDEX = "quiet-dynamic";

  @BeforeAll
  static void store() {
    for (RealElasticsearch server : RealElasticsearch.both()) {
      Layout.DYNAMIC.store(
          server,
          "quiet",
          List.of(
              info(60, "Paid", "new"),
              new Event(ago(70), "error", "checkout", "java.net.SocketException", "new"),
              error(7200, "Disk full", "old")));
      server.load(
          "untimed",
          Stream.of(Map.of("time", ago(60).toString(), "message", "Paid", "trace_id", "new")));
      server.load(
          "untraced",
          Stream.of(Map.of("@timestamp", ago(60).toString(), "message", "Paid", "traceId", "new")));
    }
  }

  /** Probes have two seconds, which a busy machine can miss; they then add nothing. */
  private McpClient.Called explained(String tool, Object... arguments) {
    AtomicReference<McpClient.Called> called = new AtomicReference<>();
    Programs.await(
        "an explanation",
        Duration.ofSeconds(30),
        () -> called.updateAndGet(_ -> engine.call(tool, arguments)).structure().has("notes"));
    return called.get();
  }

  private String search(String query) {
    McpClient.Called called = explained("elasticsearch_search", "index", INDEX, "query", query);
    assertThat(called.structure().has("incomplete")).isFalse();
    return called.text();
  }

  @Test
  void aMisspeltFieldOrValueGetsTheNearest() {
    assertThat(search("levle:error")).contains("has the field \"levle\". Nearest: level.");
    assertThat(search("level:error AND service:chekout"))
        .contains("none matches service:chekout. Nearest values: \"checkout\".");
    assertThat(search("SocketException"))
        .contains("1 have it inside a longer word: search for message:*SocketException*");
    assertThat(
            engine
                .client()
                .call("elasticsearch_search", "index", INDEX, "query", "*", "count_by", "servise")
                .text())
        .startsWith("[invalid_argument]")
        .contains("Did you mean \"service\"?");
  }

  @Test
  void aConditionThatIsNotMetIsSaidToBeSo() {
    assertThat(search("level:info service:checkout"))
        .contains(
            "There are 2 lines", "each part of the query matches some, but no line matches all");
  }

  @Test
  void dataOutsideTheWindowIsPlacedInTime() {
    assertThat(search("\"disk full\""))
        .contains("the latest before is at " + ago(7200), "It is now");
    assertThat(
            explained(
                    "elasticsearch_search",
                    "index",
                    INDEX,
                    "query",
                    "*",
                    "end",
                    "-5h",
                    "count_by",
                    "level")
                .text())
        .contains("the first after is at " + ago(7200))
        .doesNotContain("incomplete");
  }

  @Test
  void theToolsThatProgramsParseExplainInTheStructureAlone() {
    McpClient.Called old =
        explained("search_logs", "index", INDEX, "trace_id", "old", "time_range", last("1h"));
    assertThat(old.text()).isEqualTo("[]");
    assertThat(old.structure().at("/notes/0").asString())
        .contains("the latest before is at " + ago(7200));

    McpClient.Called absent =
        explained(
            "get_trace_context", "index", INDEX, "trace_id", "absent", "time_range", last("1h"));
    assertThat(absent.text()).isEqualTo("No logs found for trace_id: absent");
    assertThat(absent.structure().at("/notes/0").asString()).startsWith("None of the 2 lines");

    McpClient.Called never =
        explained(
            "get_error_frequency", "index", INDEX, "error_type", "out of memory", "window", "1h");
    assertThat(never.result().path("content")).hasSize(1);
    assertThat(never.text())
        .startsWith(
            "{\"count\":0,\"first_seen\":null,\"last_seen\":null,\"pattern\":\"out of memory\"");
  }

  @Test
  void anIndexWithoutTheNeededFieldsWasNotSearched() {
    assertThat(
            explained(
                    "search_logs", "index", "untimed", "trace_id", "new", "time_range", last("1h"))
                .text())
        .contains("has the date field @timestamp", "the date fields are time.");
    assertThat(
            explained(
                    "search_logs", "index", "untraced", "trace_id", "new", "time_range", last("1h"))
                .text())
        .contains("Did you mean \"traceId\"?", "trace_fields");
  }

  @Test
  void oneMissingIndexOfAListIsNamedAndTheRestAreRead() {
    McpClient.Called called =
        engine.call(
            "search_logs", "index", INDEX + ",absent", "trace_id", "new", "time_range", last("1h"));
    assertThat(called.structure().path("total").asInt()).isEqualTo(2);
    assertThat(called.text()).contains("No index matches \"absent\"");
    assertThat(engine.call("elasticsearch_fields", "index", "quiet-dynamc").text())
        .contains("No index matches");
  }
}
