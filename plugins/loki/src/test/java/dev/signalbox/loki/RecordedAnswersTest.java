package dev.signalbox.loki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockserver.model.HttpResponse.response;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Window;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.io.File;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockserver.model.HttpRequest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RecordedAnswersTest {
  static final Instant END = Instant.ofEpochSecond(1798894920);
  private static final String RANGE = "/loki/api/v1/query_range";
  private static final JsonMapper JSON = new JsonMapper();
  private final FakeUpstream loki = new FakeUpstream();
  private final TestHost host =
      TestHost.with(new LokiPlugin())
          .source("loki", loki.url())
          .variable("LOKI_TENANT", "demo")
          .clock(Clock.fixed(END, ZoneOffset.UTC))
          .start();

  @AfterEach
  void close() {
    host.close();
  }

  static Stream<String> all() {
    return Stream.of(new File("src/test/resources/recorded").list()).sorted();
  }

  static Stream<String> results() {
    return all().filter(name -> name.matches("(query_range|time|unknown_tenant).*"));
  }

  static Stream<String> errors() {
    return all().filter(name -> name.startsWith("error_"));
  }

  static Stream<String> labels() {
    return all().filter(name -> name.startsWith("label"));
  }

  private static String body(String name) {
    return JSON.readTree(new File("src/test/resources/recorded/" + name)).path("body").asString();
  }

  @ParameterizedTest
  @MethodSource("results")
  void everyRecordedResultIsShownWhole(String name) {
    loki.replay("recorded/" + name);
    JsonNode data = JSON.readTree(body(name)).path("data");
    if (data.path("resultType").asString().equals("matrix")) {
      String text =
          host.call(
                  "loki_query_metrics",
                  "query",
                  "rate({a=\"b\"}[1m])",
                  "start",
                  "-9m",
                  "step",
                  "1m")
              .text();
      assertThat(text)
          .startsWith(
              (data.path("result").isEmpty() ? "No" : data.path("result").size()) + " series");
      data.path("result")
          .forEach(
              series ->
                  series
                      .path("values")
                      .forEach(point -> assertThat(text).contains(point.get(1).asString())));
      assertThat(parameters(loki.requests().getFirst(), "start", "end", "step"))
          .containsExactly("1798894380000000000", "1798894920000000000", "60");
      return;
    }
    List<Instant> times =
        data.path("result")
            .valueStream()
            .flatMap(stream -> stream.path("values").valueStream())
            .map(entry -> Instant.EPOCH.plusNanos(Long.parseLong(entry.get(0).asString())))
            .sorted(Comparator.reverseOrder())
            .toList();
    Outcome outcome = host.call("query_loki", "query", "{a=\"b\"}", "window", "9m", "limit", 200);
    assertThat(
            outcome.list("/lines").stream()
                .map(line -> Instant.parse((String) ((Map<?, ?>) line).get("time")))
                .toList())
        .isEqualTo(times);
    assertThat(outcome.at("/truncated")).isNull();
    assertThat(outcome.text()).doesNotContainIgnoringCase("\\u001b");
    assertThat(
            parameters(loki.requests().getFirst(), "query", "start", "end", "limit", "direction"))
        .containsExactly(
            "{a=\"b\"}", "1798894380000000000", "1798894920000000001", "201", "backward");
    assertThat(loki.requests().getFirst().getFirstHeader("X-Scope-OrgID")).isEqualTo("demo");
  }

  @ParameterizedTest
  @MethodSource("errors")
  void everyRecordedErrorKeepsItsReason(String name) {
    loki.replay("recorded/" + name, RANGE);
    String kind =
        Map.of(
                "error_missing_tenant.json",
                "permission_denied",
                "error_multi_tenant.json",
                "server_error",
                "error_unknown_path.json",
                "bad_response")
            .getOrDefault(name, "bad_data");
    assertThat(host.call("query_loki", "query", "{a=\"b\"}").text())
        .startsWith("[" + kind + "]")
        .contains(body(name).lines().findFirst().orElseThrow());
  }

  @ParameterizedTest
  @MethodSource("labels")
  void everyRecordedLabelListIsCounted(String name) {
    loki.replay("recorded/" + name, "/loki/api/v1/label/app/values");
    List<String> values =
        JSON.readTree(body(name)).path("data").valueStream().map(JsonNode::asString).toList();
    assertThat(host.call("loki_label_values", "label", "app", "match", "{env=\"prod\"}").text())
        .startsWith((values.isEmpty() ? "No" : values.size()) + " values")
        .contains(String.join("\n", values));
    assertThat(parameters(loki.requests().getFirst(), "query")).containsExactly("{env=\"prod\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "_categorized"})
  void bothEncodingsGiveSharedLabelsOnceAndTheRestOnEachLine(String encoding) {
    loki.replay("recorded/query_range_json_parser" + encoding + ".json");
    Outcome outcome = host.call("query_loki", "query", "{app=\"checkout\"} | json");
    assertThat(outcome.at("/common_labels/http_status")).isEqualTo("502");
    assertThat(outcome.at("/lines/0/labels"))
        .isEqualTo(
            Map.of(
                "duration_ms",
                "3117",
                "order_id",
                "1117",
                "pod",
                "checkout-7d9f-b",
                "trace_id",
                "4bf92f3577b34da6a3ce929d0e0e4736"));
  }

  @Test
  void nanosecondsOrderStreamsAndTokensAreMasked() {
    loki.answer(
        RANGE,
        """
        {"status":"success","data":{"resultType":"streams","result":[
        {"stream":{"s":"a"},"values":[["1767225600000000001","Authorization: Bearer abcDEF1234567890abcDEF"]]},
        {"stream":{"s":"b","password":"hunter2hunter2"},"values":[["1767225600000000002","later"]]}]}}""");
    Outcome outcome = host.call("query_loki", "query", "{s=~\".+\"}");
    assertThat(outcome.at("/lines/0/time")).isEqualTo("2026-01-01T00:00:00.000000002Z");
    assertThat(outcome.at("/lines/1/labels/s")).isEqualTo("a");
    assertThat(outcome.text()).doesNotContain("abcDEF1234567890", "hunter2");
  }

  @Test
  void fourteenSharedLabelsComeOnceAndThePodStaysOnEachLine() {
    Map<String, String> shared =
        IntStream.range(0, 14)
            .boxed()
            .collect(Collectors.toMap(i -> "label" + i, i -> "shared" + i));
    List<?> values =
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    List.of(
                        Long.toString(1767225600000000000L - i),
                        "served",
                        Map.of("structuredMetadata", Map.of("pod", "pod" + i))))
            .toList();
    loki.answer(
        RANGE,
        JSON.writeValueAsString(
            Map.of(
                "status",
                "success",
                "data",
                Map.of(
                    "resultType",
                    "streams",
                    "result",
                    List.of(Map.of("stream", shared, "values", values))))));
    Outcome outcome = host.call("query_loki", "query", "{a=\"b\"}", "limit", 100);
    assertThat(outcome.at("/common_labels")).isEqualTo(shared);
    assertThat(outcome.at("/lines/99/labels")).isEqualTo(Map.of("pod", "pod99"));
    assertThat(outcome.text()).containsOnlyOnce("shared13");
  }

  @Test
  void aHugeScanIsRefusedBeforeItRuns() {
    loki.answer("/loki/api/v1/index/stats", "{\"bytes\":" + (10L << 40) + "}");
    assertThat(
            host.call("query_loki", "query", "{cluster=~\".+\"} |= \"{x}\"", "window", "7d").text())
        .startsWith("[too_large]")
        .contains("10 TiB", "100 GiB", "Add label matchers");
    assertThat(
            host.call("loki_query_metrics", "query", "rate({cluster=~\".+\"}[7d])", "start", "-1m")
                .error())
        .isEqualTo(Failure.Kind.TOO_LARGE);
    assertThat(loki.requests())
        .hasSize(2)
        .allSatisfy(
            request ->
                assertThat(parameters(request, "query")).containsExactly("{cluster=~\".+\"}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"index_stats", "index_stats_empty", "index_stats_before_flush"})
  void aSmallScanRuns(String stats) {
    loki.replay("recorded/" + stats + ".json").replay("recorded/query_range_forward.json");
    assertThat(host.call("query_loki", "query", "{a=\"b\"}", "window", "2h").list("/lines"))
        .hasSize(3);
    assertThat(loki.requests()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "instant_vector,365",
    "instant_vector_empty,0",
    "instant_vector_literal,2",
    "instant_scalar,2",
    "instant_divide_by_zero,0"
  })
  void aCountIsTheSumOfTheVector(String name, long count) {
    loki.replay("recorded/" + name + ".json").replay("recorded/labels.json");
    assertThat(
            host.use(
                    Logs.class,
                    logs -> logs.count(Logs.Filter.of(Window.ending(END, Duration.ofMinutes(10)))))
                .value())
        .isEqualTo(count);
    assertThat(parameters(loki.requests().getLast(), "query"))
        .containsExactly("sum(count_over_time({service_name=~\".+\"} [10m1ms]))");
  }

  @Test
  void aMisspeltValueIsExplained() {
    loki.replay("recorded/query_range_empty_streams.json")
        .replay("recorded/labels_empty.json")
        .replay("recorded/label_values.json");
    assertThat(host.call("query_loki", "query", "{app=\"chekout\"}").text())
        .contains("`app=\"chekout\"` removes everything", "Nearest: \"checkout\"");
  }

  @Test
  void aTraceIdThatOnlyMetadataHoldsIsFoundBesideOneInALine() {
    String id = "4bf92f3577b34da6a3ce929d0e0e4736";
    loki.server()
        .when(loki.at(RANGE).withQueryStringParameter("query", ".* trace_id=~..[?]i." + id + ".*"))
        .respond(response(body("query_range_trace_id_metadata.json")));
    loki.replay("recorded/query_range_trace_id_line.json").replay("recorded/labels.json");
    List<Logs.Line> lines =
        host.use(Logs.class, logs -> logs.trace(id, Window.ending(END, Duration.ofMinutes(9)), 10))
            .value();
    assertThat(lines).extracting(Logs.Line::service).containsExactly("checkout", "payments");
    assertThat(lines.getFirst().message()).doesNotContain(id);
  }

  @Test
  void aWindowBeforeTheDataSaysWhenTheDataBegins() {
    loki.server()
        .when(loki.at(RANGE).withQueryStringParameter("direction", "forward"))
        .respond(response(body("time_seconds.json")));
    loki.replay("recorded/query_range_empty_streams.json").replay("recorded/labels.json");
    assertThat(host.call("query_loki", "query", "{app=\"nginx\"}", "end", "-1d").text())
        .contains(
            "Not in this window",
            "first data after that is from about 2027-01-02T13:00:56Z",
            "The time now is " + END);
  }

  @Test
  void aSampleThatShowsNoRatesIsMarkedPartial() {
    loki.replay("recorded/labels.json")
        .answer("/loki/api/v1/query", 500, "text/plain", "down")
        .answer(
            RANGE,
            JSON.writeValueAsString(
                Map.of(
                    "status",
                    "success",
                    "data",
                    Map.of(
                        "resultType",
                        "streams",
                        "result",
                        List.of(
                            Map.of(
                                "stream",
                                Map.of("a", "b"),
                                "values",
                                IntStream.range(0, 101)
                                    .mapToObj(i -> List.of("1798894919000000000", "line " + i))
                                    .toList()))))));
    assertThat(
            host.use(
                    Logs.class,
                    logs ->
                        logs.sample(Logs.Filter.of(Window.ending(END, Duration.ofHours(1))), 100))
                .coverage()
                .gaps())
        .containsExactly(Coverage.Gap.SAMPLED, Coverage.Gap.PARTIAL);
  }

  @Test
  void aProbeThatFailsAddsNothing() {
    loki.replay("recorded/query_range_empty_streams.json")
        .answer(".*label.*", 500, "text/plain", "down");
    assertThat(host.call("query_loki", "query", "{app=\"chekout\"}").list("/notes"))
        .containsExactly("No lines matched.");
  }

  @Test
  void theProbeGivesTheVersion() {
    loki.replay("recorded/labels.json").replay("recorded/buildinfo.json");
    assertThat(host.use(Logs.class, Logs::probe).orElseThrow().version()).isEqualTo("Loki 3.7.2");
  }

  private static List<String> parameters(HttpRequest request, String... names) {
    return Stream.of(names).map(request::getFirstQueryStringParameter).toList();
  }
}
