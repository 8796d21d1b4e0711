package dev.signalbox.dist.elasticsearch;

import static dev.signalbox.dist.elasticsearch.Events.ago;
import static dev.signalbox.dist.elasticsearch.Events.error;
import static dev.signalbox.dist.elasticsearch.Events.last;
import static dev.signalbox.dist.elasticsearch.Events.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.elasticsearch.Events.Event;
import dev.signalbox.dist.elasticsearch.Events.Layout;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.host.safety.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The same events give the same answers, however they are mapped. */
@Tag(Programs.EXTERNAL)
class MappingsIT {
  private static final String TRACE = "4BF92F35-77b3-4da6-a3ce-929d0e0e4736";
  private static final String LONG =
      "Ledger rejected the batch because " + "the account was frozen and ".repeat(14) + "stayed so";

  @BeforeAll
  static void store() {
    List<Event> events =
        new ArrayList<>(
            List.of(
                new Event(ago(600), "info", "gateway", "Accepted loan request", TRACE),
                error(599, "java.lang.NullPointerException: Cannot read field amount", TRACE),
                new Event(ago(598), "warn", "loans", "Retrying\nsoon password=hunter2", TRACE),
                error(597, "Max retries exceeded", TRACE),
                error(599, "A trace that shares a segment", "0af76519-77b3-4da6-8448-eb211c80319c"),
                error(599, "A trace whose id is longer", TRACE + "-1"),
                error(599, "A trace whose id differs in case", TRACE.toLowerCase(Locale.ROOT)),
                error(900, "java.lang.NullPointerException: Cannot read field amount", uuid("a")),
                error(800, "NullPointerException in checkout flow", uuid("b")),
                error(
                    790, "com.acme.NotANullPointerException: Cannot read field amount", uuid("c")),
                error(780, "java.lang.NullPointerException: amount: field cannot read", uuid("d")),
                error(700, "Connection refused by db", uuid("e")),
                error(690, "upstream: connection  REFUSED", uuid("f")),
                error(680, "Refused connection from peer", uuid("g")),
                error(670, "Connection pool refused to grow", uuid("h")),
                error(660, "Ошибка оплаты заказа", uuid("i")),
                error(650, "Ledger rejected a short one", null)));
    IntStream.range(0, 3).forEach(i -> events.add(error(500 + i, LONG, uuid("long" + i))));
    RealElasticsearch.both().parallelStream()
        .forEach(
            server ->
                Stream.of(Layout.values()).forEach(layout -> layout.store(server, "same", events)));
  }

  static Stream<Arguments> layouts() {
    return Engine.both().stream()
        .flatMap(
            engine ->
                Stream.of(Layout.values())
                    .map(
                        layout ->
                            Arguments.of(
                                engine, "same-" + layout.name().toLowerCase(Locale.ROOT))));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aTraceIsItsOwnLinesAndNoOthers(Engine engine, String index) {
    McpClient.Called hits =
        engine.call("search_logs", "index", index, "trace_id", TRACE, "time_range", last("30m"));
    assertThat(hits.structure().path("total").asInt()).isEqualTo(4);
    assertThat(hits.structure().at("/result/0"))
        .isEqualTo(
            McpClient.JSON.valueToTree(
                Map.of(
                    "timestamp",
                    ago(600).toString(),
                    "level",
                    "info",
                    "service",
                    "gateway",
                    "message",
                    "Accepted loan request",
                    "trace_id",
                    TRACE,
                    "region",
                    "eu")));
    assertThat(McpClient.JSON.readTree(hits.text())).isEqualTo(hits.structure().path("result"));

    assertThat(
            engine
                .call(
                    "get_trace_context",
                    "index",
                    index,
                    "trace_id",
                    TRACE,
                    "time_range",
                    last("30m"))
                .text())
        .isEqualTo(
            """
        [%s] [INFO ] [gateway] Accepted loan request
        [%s] [ERROR] [loans] java.lang.NullPointerException: Cannot read field amount
        [%s] [WARN ] [loans] Retrying\\nsoon password=%s
        [%s] [ERROR] [loans] Max retries exceeded"""
                .formatted(ago(600), ago(599), ago(598), Secrets.MASK, ago(597)));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void anErrorIsCountedByItsPhrase(Engine engine, String index) {
    Map<String, Integer> expected =
        Map.of(
            "connection refused",
            2,
            "NullPointerException",
            4,
            "java.lang.NullPointerException",
            3,
            "NullPointerException: Cannot read",
            2,
            "Connection <*> to grow",
            1,
            "ошибка оплаты",
            1,
            "refused by nobody",
            0,
            LONG,
            3);
    expected.forEach(
        (error, count) ->
            assertThat(frequency(engine, index, error).path("count").asInt())
                .as(error)
                .isEqualTo(count));
    JsonNode bare = frequency(engine, index, "NullPointerException");
    assertThat(bare.path("first_seen").asString()).isEqualTo(ago(900).toString());
    assertThat(bare.path("last_seen").asString()).isEqualTo(ago(599).toString());
    assertThat(bare.path("pattern").asString())
        .startsWith("java.lang.NullPointerException: Cannot read");
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void longMessagesCountTowardThePattern(Engine engine, String index) {
    JsonNode frequency = frequency(engine, index, "Ledger rejected");
    assertThat(frequency.path("count").asInt()).isEqualTo(4);
    assertThat(frequency.path("pattern").asString())
        .startsWith("Ledger rejected the batch because the account was frozen");
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void triageCountsTheCauseAndNotTheGivingUp(Engine engine, String index) {
    JsonNode verdict =
        engine.call("triage_dead_letter", "index", index, "trace_id", TRACE).structure();
    assertThat(verdict.path("classification").asString()).isEqualTo("recurring");
    assertThat(verdict.path("error_type").asString())
        .isEqualTo("java.lang.NullPointerException: Cannot read field amount");
    assertThat(verdict.path("failing_service").asString()).isEqualTo("loans");
    assertThat(verdict.path("count_24h").asInt()).isEqualTo(2);
    assertThat(verdict.path("first_seen").asString()).isEqualTo(ago(900).toString());
    assertThat(
            engine
                .call(
                    "triage_dead_letter",
                    "index",
                    index,
                    "trace_id",
                    TRACE,
                    "error_type",
                    "NullPointerException")
                .structure()
                .path("count_24h")
                .asInt())
        .isEqualTo(4);
    assertThat(
            engine
                .call("triage_dead_letter", "index", index, "trace_id", uuid("long0"))
                .structure()
                .path("count_24h")
                .asInt())
        .isEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
  void mixedMappingsAreReadAsOne(Engine engine) {
    JsonNode hits =
        engine
            .call("search_logs", "index", "same-*", "trace_id", TRACE, "time_range", last("30m"))
            .structure();
    assertThat(
            hits.path("result").valueStream().map(hit -> hit.path("timestamp").asString()).toList())
        .hasSize(20)
        .isSorted();
    assertThat(
            frequency(engine, "same-*", "NullPointerException: Cannot read").path("count").asInt())
        .isEqualTo(10);
    assertThat(frequency(engine, "same-*", "Ledger rejected").path("count").asInt()).isEqualTo(20);

    JsonNode levels =
        engine
            .call(
                "elasticsearch_search",
                "index",
                "same-dynamic,same-keyword",
                "query",
                "*",
                "count_by",
                "level",
                "limit",
                2)
            .structure();
    assertThat(levels.path("counts").toString())
        .isEqualTo("[{\"value\":\"error\",\"count\":36},{\"value\":\"info\",\"count\":2}]");
    assertThat(levels.path("in_other_values").asInt()).isEqualTo(2);
    assertThat(levels.has("incomplete")).as(levels.toString()).isFalse();
  }

  @ParameterizedTest
  @MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
  void valuesTooLongToCountByAreNotLostInSilence(Engine engine) {
    for (String index : List.of("same-dynamic", "same-keyword")) {
      McpClient.Called counted =
          engine.call("elasticsearch_search", "index", index, "query", "*", "count_by", "message");
      assertThat(counted.text()).contains("\"incomplete\":[\"partial\"]", "that is too long");
    }
  }

  @ParameterizedTest
  @MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
  void fieldsAndStreamsAreListedWithAReadingKey(Engine engine) {
    assertThat(engine.call("elasticsearch_fields", "index", "same-*").text())
        .contains(
            "Indices (4): same-dynamic, same-ecs, same-keyword, same-text\n",
            "Data streams (1): same-stream\n",
            "@timestamp: date or date_nanos\n",
            "trace_id: keyword or text, with .keyword")
        .doesNotContain(".ds-", "_seq_no");
  }

  @ParameterizedTest
  @MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
  void linesOfEqualTimeKeepTheirOrderAndOddFieldsSurvive(Engine engine) {
    engine
        .server()
        .load(
            "odd",
            Stream.of("first", "second", "third")
                .map(
                    message ->
                        Map.of(
                            "@timestamp",
                            ago(60).toString(),
                            "timestamp",
                            "local noon",
                            "correlation_id",
                            42,
                            "level",
                            50,
                            "service",
                            Map.of("name", "loans", "version", "1.2"),
                            "msg",
                            message,
                            "db",
                            Map.of("password", "hunter2"))));
    JsonNode hits =
        engine
            .call("search_logs", "index", "odd", "trace_id", "42", "time_range", last("30m"))
            .structure()
            .path("result");
    assertThat(hits.valueStream().map(hit -> hit.path("message").asString()))
        .containsExactly("first", "second", "third");
    assertThat(hits.get(0).toString())
        .contains("\"service.version\":\"1.2\"", "\"original.timestamp\":\"local noon\"")
        .doesNotContain("hunter2");
    assertThat(
            engine
                .call(
                    "get_trace_context",
                    "index",
                    "odd",
                    "trace_id",
                    "42",
                    "time_range",
                    last("30m"))
                .text())
        .contains("[ERROR] [loans] first");
    assertThat(
            engine
                .call(
                    "get_trace_context",
                    "index",
                    "odd",
                    "trace_id",
                    "no-number",
                    "time_range",
                    last("30m"))
                .text())
        .isEqualTo("No logs found for trace_id: no-number");
  }

  private static JsonNode frequency(Engine engine, String index, String error) {
    JsonNode frequency =
        engine
            .call("get_error_frequency", "index", index, "error_type", error, "window", "24h")
            .structure();
    assertThat(frequency.has("incomplete")).as(frequency.toString()).isFalse();
    return frequency;
  }
}
