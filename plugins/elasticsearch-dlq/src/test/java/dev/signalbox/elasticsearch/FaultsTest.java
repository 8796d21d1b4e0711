package dev.signalbox.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Source;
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
import org.mockserver.matchers.Times;
import org.mockserver.model.HttpRequest;
import org.mockserver.model.HttpResponse;

/** What the tools make of refusals and partial replies, most of them recorded from real servers. */
class FaultsTest {
  private static final Map<String, String> RANGE = Map.of("from", "-30m", "to", "now");
  private static final String SEARCH = "/.*/_search";
  private static final String EMPTY =
      "{\"_shards\": {\"total\": 1}, \"hits\": {\"total\": {\"value\": 0}, \"hits\": []}}";

  private final FakeUpstream upstream = new FakeUpstream();
  private TestHost host = start("");

  private TestHost start(String more) {
    return TestHost.with(new ElasticsearchPlugin())
        .settings(
            "sources:\n  - {name: dlq, type: elasticsearch, url: '"
                + upstream.url()
                + "'"
                + more
                + "}")
        .start();
  }

  @AfterEach
  void stop() {
    host.close();
  }

  private List<Outcome> everyTool(String index, String value) {
    return List.of(
        host.call("search_logs", "index", index, "trace_id", value, "time_range", RANGE),
        host.call("get_trace_context", "index", index, "trace_id", value, "time_range", RANGE),
        host.call("get_error_frequency", "index", index, "error_type", value, "window", "24h"),
        host.call("triage_dead_letter", "index", index, "trace_id", value),
        host.call("elasticsearch_search", "index", index, "query", "*"));
  }

  @ParameterizedTest
  @CsvSource({
    "elasticsearch-8.19-auth_bad_key, PERMISSION_DENIED, 401: security_exception: unable to authenticate",
    "elasticsearch-8.19-apikey_forbidden_index, PERMISSION_DENIED, unauthorized for this API key on indices [big]",
    "elasticsearch-8.19-closed_index, BAD_DATA, index_closed_exception",
    "elasticsearch-8.19-query_string_bad, BAD_DATA, Failed to parse query",
    "elasticsearch-8.19-wrong_content_type, BAD_RESPONSE, is not supported",
    "elasticsearch-7.17-agg_too_many_buckets, TOO_LARGE, Trying to create too many buckets"
  })
  void aRefusalHasItsKindAndTheServersReason(String recording, Failure.Kind kind, String reason) {
    upstream.replay("recorded/" + recording + ".json", "/.*");
    assertThat(everyTool("logs", "abc"))
        .allSatisfy(
            outcome -> assertThat(outcome.text()).startsWith("[" + kind + "]").contains(reason));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "heap is full",
        "{\"error\": {\"type\": \"x\", \"reason\": \"heap is full\"}}",
        "{\"error\": \"heap is full\"}"
      })
  void aServerErrorShowsItsStatusAndBody(String body) {
    upstream.answer("/.*", 503, "application/json", body);
    assertThat(everyTool("logs", "abc"))
        .allSatisfy(
            outcome ->
                assertThat(outcome.text())
                    .startsWith("[server_error]")
                    .contains("503", "heap is full"));
  }

  @Test
  void aHungServerIsATimeout() {
    upstream.hang("/.*");
    host.close();
    host = start(", timeout: 300ms");
    assertThat(everyTool("logs", "abc"))
        .allSatisfy(
            outcome ->
                assertThat(outcome.text())
                    .startsWith("[timeout] Elasticsearch timeout after 300ms"));
  }

  @Test
  void jsonFromSomethingElseIsNoEmptyResult() {
    upstream.answer("/.*", "{\"status\": \"ok\"}");
    assertThat(everyTool("logs", "abc"))
        .extracting(Outcome::error)
        .containsOnly(Failure.Kind.BAD_RESPONSE);
  }

  @ParameterizedTest
  @CsvSource({
    "elasticsearch-8.19-timed_out, partial, timed out on the server",
    "opensearch-3.5-index_missing, no_index, No index matches",
    "elasticsearch-8.19-wildcard_no_match, no_index, No index matches"
  })
  void whatWasNotReadInFullSaysSo(String recording, String gap, String note) {
    upstream.replay("recorded/" + recording + ".json", "/.*");
    List<Outcome> outcomes = everyTool("logs", "abc").subList(0, 4);
    assertThat(outcomes)
        .allSatisfy(
            outcome -> {
              assertThat(outcome.list("/incomplete")).containsExactly(gap);
              assertThat(outcome.blocks().get(1)).contains(note);
            });
    assertThat(outcomes.get(0).blocks().getFirst()).isEqualTo("[]");
    assertThat(outcomes.get(3).at("/classification")).isEqualTo("unknown");
  }

  @Test
  void aFailedShardIsNamedBesideTheLinesThatWereRead() {
    upstream.replay("recorded/elasticsearch-8.19-partial_sort_unmapped.json", SEARCH);
    Outcome outcome =
        host.call(
            "get_trace_context",
            "index",
            "logs",
            "trace_id",
            "4BF92F35-77b3-4da6-a3ce-929d0e0e4736",
            "time_range",
            RANGE);
    assertThat(outcome.blocks().get(0))
        .contains("[2027-01-02T12:58:36.501Z] [ERROR] [checkout] payment timeout after 3000ms");
    assertThat(outcome.blocks().get(1)).contains("1 of 2 shards failed", "No mapping found");
  }

  @ParameterizedTest
  @CsvSource({"1, unknown", "50, unknown", "51, storm"})
  void partialCountsGiveNoClassButAStorm(int traces, String classification) {

    upstream
        .server()
        .when(upstream.at(SEARCH), Times.once())
        .respond(HttpResponse.response(errors(1, 0)));
    upstream.answer(SEARCH, errors(traces, 1));
    Outcome outcome = host.call("triage_dead_letter", "trace_id", "t0");
    assertThat(outcome.at("/classification")).isEqualTo(classification);
    assertThat(outcome.at("/storm_window_count")).hasToString(String.valueOf(traces));
    assertThat(outcome.list("/incomplete")).containsExactly("partial");
  }

  @Test
  void anEndlessErrorIsReadOnlySoFarAndSaysSo() {
    upstream
        .server()
        .when(upstream.at(SEARCH), Times.once())
        .respond(HttpResponse.response(errors(1, 0)));
    upstream.answer(SEARCH, errors(Cluster.PAGE, 0).replaceAll("\"t\\d+\"", "\"another\""));
    Outcome outcome = host.call("triage_dead_letter", "trace_id", "t0");
    assertThat(outcome.at("/classification")).isEqualTo("unknown");
    assertThat(outcome.list("/incomplete")).containsExactly("partial");
    assertThat(outcome.text()).contains("only those since 2026-01-01T11:59:00Z, and a sample");
  }

  private static String errors(int traces, int failedShards) {
    return "{\"_shards\": {\"total\": 2, \"failed\": "
        + failedShards
        + "}, \"hits\": {\"hits\": ["
        + IntStream.range(0, traces)
            .mapToObj(
                i ->
                    """
        {"_id": "%d", "_source": {"@timestamp": "2026-01-01T11:59:00Z", "level": "ERROR", "message": "disk full", "trace_id": "t%1$d"}}"""
                        .formatted(i))
            .collect(joining(","))
        + "]}}";
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  "})
  void anEmptyTraceIdMakesNoRequest(String id) {
    assertThat(
            host.call("search_logs", "index", "logs", "trace_id", id, "time_range", RANGE).blocks())
        .containsExactly("[]");
    assertThat(
            host.call("get_trace_context", "index", "logs", "trace_id", id, "time_range", RANGE)
                .blocks())
        .containsExactly("No logs found for trace_id: " + id);
    assertThat(
            host.call("triage_dead_letter", "trace_id", id, "error_type", "timeout")
                .at("/classification"))
        .isEqualTo("unknown");
    assertThat(upstream.requests()).isEmpty();
  }

  @Test
  void aProbeThatFailsChangesNothing() {
    upstream.answer(SEARCH, EMPTY).hang("/.*/_field_caps");
    Outcome outcome =
        host.call("search_logs", "index", "logs", "trace_id", "abc", "time_range", RANGE);
    assertThat(outcome.at("")).hasToString("{result=[], total=0}");
  }

  @Test
  void aTraceThatIsFoundTakesOneRequestOfPlainJson() {
    upstream.answer(SEARCH, errors(1, 0));
    assertThat(
            host.call("search_logs", "index", "logs", "trace_id", "t0", "time_range", RANGE)
                .list("/result"))
        .hasSize(1);
    assertThat(upstream.requests())
        .singleElement()
        .satisfies(
            request -> {
              assertThat(request.getFirstHeader("Content-Type")).startsWith("application/json");
              assertThat(request.getFirstHeader("Accept")).doesNotContain("vnd.");
              assertThat(body(request)).contains("2026-01-01T11:30:00Z").doesNotContain("-30m");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_all",
        "_cluster",
        "logs/_delete_by_query",
        "logs?q=1",
        "logs#",
        "..",
        "",
        "a,,b",
        "-logs*",
        "logs-*,-logs-a",
        "logs,_all",
        "<logs-{now/d}>",
        "other:logs",
        "logs::failures",
        "logs%2F_doc",
        "a b",
        "a\nb"
      })
  void anIndexThatIsNoIndexNameIsRefusedUnsent(String index) {
    assertThat(everyTool(index, "abc"))
        .extracting(Outcome::error)
        .containsOnly(Failure.Kind.INVALID_ARGUMENT);
    assertThat(host.call("elasticsearch_fields", "index", index).error())
        .isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    assertThat(upstream.requests()).isEmpty();
  }

  @Test
  void aValueStaysOneStringOfTheQuery() {
    upstream.answer(SEARCH, errors(1, 1));
    host.call("search_logs", "index", "logs", "trace_id", "plain", "time_range", RANGE);
    host.call(
        "search_logs",
        "index",
        "logs",
        "trace_id",
        "\"}},{\"match_all\":{}} OR *",
        "time_range",
        RANGE);
    assertThat(body(upstream.requests().get(1)))
        .isEqualTo(
            body(upstream.requests().get(0))
                .replace("plain", "\\\"}},{\\\"match_all\\\":{}} OR *"));
  }

  @ParameterizedTest
  @CsvSource({
    "elasticsearch-7.17-root, Elasticsearch 7.17.29",
    "opensearch-3.5-root, OpenSearch 3.5.0-SNAPSHOT",
    "elasticsearch-8.19-apikey_forbidden_index,"
  })
  void theProbeGivesTheVersionWhereTheKeyMayReadIt(String recording, String version) {
    upstream.answer(SEARCH, EMPTY).replay("recorded/" + recording + ".json", "/");
    assertThat(host.use(Logs.class, Source::probe).orElseThrow().version()).isEqualTo(version);
  }

  private static String body(HttpRequest request) {
    return new String(request.getBodyAsRawBytes(), UTF_8);
  }
}
