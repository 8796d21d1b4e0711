package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.StdioClient;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.TestHost;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The Loki and Tempo tools of the packaged product, in one process with a source for each case. */
class LogsAndTracesIT {
  private static final String RANGE = "/loki/api/v1/query_range";
  private static final String SHOP = "{app=\"shop\"}";
  private static final String PASSWORD = "correct-horse-7141";
  private static final long NOW = TestHost.NOW.toEpochMilli();
  private static final Instant ONSET = TestHost.NOW.minusSeconds(29 * 60);
  private static final List<String> TEMPLATES =
      List.of(
          "INFO served order %d",
          "INFO cache miss for key k%d",
          "WARN slow query took %dms",
          "INFO user u%d signed in",
          "ERROR payment %d was declined");

  private static final FakeUpstream LOKI = new FakeUpstream();
  private static final FakeUpstream TEMPO = new FakeUpstream();
  private static ServerSocket silent;
  private static StdioClient client;

  @BeforeAll
  static void start() throws IOException {
    silent = new ServerSocket(0, 8, InetAddress.getByName("127.0.0.1"));
    silent.setSoTimeout(60_000);
    String stalled = "http://127.0.0.1:" + silent.getLocalPort();
    BusyLoki five =
        new BusyLoki(
            1000, i -> TEMPLATES.get(i % 5).formatted(i), i -> NOW - 1_000_000 + i * 1000L);
    // One error every 2 seconds, and from the onset 20 times as many.
    int quiet = 91 * 30;
    BusyLoki storm =
        new BusyLoki(
            quiet + 29 * 600,
            i -> TEMPLATES.getLast().formatted(i),
            i -> ONSET.toEpochMilli() + (i - quiet) * (i < quiet ? 2000L : 100L));
    // The same flow, of two messages that are no errors.
    BusyLoki shift =
        new BusyLoki(
            quiet + 29 * 600,
            i -> TEMPLATES.get(i < quiet ? 0 : 1).formatted(i),
            i -> ONSET.toEpochMilli() + (i - quiet) * (i < quiet ? 2000L : 100L));
    // Times in whole seconds, as syslog has them.
    BusyLoki steady =
        new BusyLoki(
            36_000, i -> TEMPLATES.get(i % 5).formatted(i), i -> NOW - 7_200_000 + i / 5 * 1000L);
    client =
        new Product()
            .variable("LOKI_SECRET", PASSWORD)
            .settings(
                "sources:\n"
                    + source(
                        "logs", LOKI.url(), "auth: {username: reader, password: '${LOKI_SECRET}'}")
                    + source("five", five.url(), "")
                    + source("storm", storm.url(), "")
                    + source("shift", shift.url(), "")
                    + source("steady", steady.url(), "")
                    + source("patient", stalled, "timeout: 10m")
                    + source("hasty", stalled, "timeout: 3s")
                    + "  - {name: traces, type: tempo, url: '"
                    + TEMPO.url()
                    + "'}")
            .stdio();
  }

  @AfterAll
  static void stop() throws IOException {
    client.close();
    silent.close();
  }

  private static String source(String name, String url, String more) {
    return "  - {name: %s, type: loki, url: '%s', selector: '%s', %s}\n"
        .formatted(name, url, SHOP, more);
  }

  private static McpClient.Called lines(int status, String body) {
    LOKI.server().clear(LOKI.at(RANGE));
    LOKI.answer(RANGE, status, "application/json", body);
    return client.call("query_loki", "source", "logs", "query", SHOP, "limit", 100);
  }

  private static String recorded(String plugin, String name) {
    return McpClient.JSON
        .readTree(Path.of("../plugins", plugin, "src/test/resources/recorded", name + ".json"))
        .path("body")
        .asString();
  }

  @Test
  void bothStreamEncodingsGiveTheSameLines() {
    JsonNode flat = lines(200, recorded("loki", "query_range_json_parser")).structure();
    JsonNode categorized =
        lines(200, recorded("loki", "query_range_json_parser_categorized")).structure();
    assertThat(flat.at("/lines/0/labels/pod").asString()).isEqualTo("checkout-7d9f-b");
    assertThat(categorized.get("lines")).isEqualTo(flat.get("lines"));
    assertThat(categorized.get("common_labels")).isEqualTo(flat.get("common_labels"));
  }

  @Test
  void sharedLabelsComeOnceAndThePodStaysOnEachLine() {
    McpClient.Called answer =
        lines(
            200,
            BusyLoki.result(
                "streams",
                Map.of(
                    "stream",
                        IntStream.range(0, 14)
                            .boxed()
                            .collect(Collectors.toMap(i -> "label" + i, i -> "shared" + i)),
                    "values",
                        IntStream.range(0, 100)
                            .mapToObj(
                                i ->
                                    List.of(
                                        (NOW - i) + "000000",
                                        "served",
                                        Map.of("structuredMetadata", Map.of("pod", "pod" + i % 3))))
                            .toList())));
    assertThat(answer.text()).containsOnlyOnce("shared13");
    assertThat(answer.structure().get("common_labels")).hasSize(14);
    assertThat(answer.structure().get("lines"))
        .hasSize(100)
        .allMatch(line -> line.get("labels").toString().matches("\\{\"pod\":\"pod\\d\"}"));
  }

  @Test
  void aScanOfTenTebibytesIsRefusedBeforeItRuns() {
    LOKI.server().clear(LOKI.at(RANGE));
    LOKI.answer("/loki/api/v1/index/stats", "{\"bytes\":" + (10L << 40) + "}");
    assertThat(
            client
                .call("query_loki", "source", "logs", "query", "{cluster=~\".+\"}", "window", "7d")
                .text())
        .startsWith("[too_large]")
        .contains("10 TiB", "Add label matchers");
    assertThat(LOKI.server().retrieveRecordedRequests(LOKI.at(RANGE))).isEmpty();
  }

  @Test
  void oneNanosecondOrdersTwoStreams() {
    JsonNode answer =
        lines(
                200,
                BusyLoki.result(
                    "streams",
                    Map.of(
                        "stream",
                        Map.of("s", "a"),
                        "values",
                        List.of(List.of("1767225600000000001", "first"))),
                    Map.of(
                        "stream",
                        Map.of("s", "b"),
                        "values",
                        List.of(List.of("1767225600000000002", "second")))))
            .structure();
    assertThat(answer.get("lines").valueStream().map(line -> line.get("time").asString()))
        .containsExactly("2026-01-01T00:00:00.000000002Z", "2026-01-01T00:00:00.000000001Z");
  }

  @Test
  void neitherThePasswordNorALoggedTokenIsShown() {
    String basic = Base64.getEncoder().encodeToString(("reader:" + PASSWORD).getBytes(UTF_8));
    String logged =
        lines(
                200,
                BusyLoki.result(
                    "streams",
                    Map.of(
                        "stream",
                        Map.of("note", PASSWORD),
                        "values",
                        List.of(
                            List.of(
                                NOW + "000000",
                                "sent Bearer abcDEF1234567890abcDEF as " + PASSWORD)))))
            .result()
            .toString();
    assertThat(LOKI.requests().getLast().getFirstHeader("Authorization"))
        .isEqualTo("Basic " + basic);
    String refused = lines(401, "rejected " + PASSWORD + " in " + basic).text();
    assertThat(logged).contains("sent Bearer");
    assertThat(refused).startsWith("[permission_denied]").contains("rejected");
    assertThat(
            logged
                + refused
                + client.tools()
                + client.call("list_sources").result()
                + client.child().err())
        .doesNotContain(PASSWORD, basic, "abcDEF1234567890");
  }

  @Test
  void fiveTemplatesTakeUnderTwoKilobytes() {
    McpClient.Called answer =
        client.call("log_patterns", "source", "five", "end", TestHost.NOW.toString());
    assertThat(answer.structure().get("patterns"))
        .hasSize(5)
        .allMatch(pattern -> pattern.get("count").asInt() == 200);
    assertThat(answer.text().getBytes(UTF_8).length).isLessThan(2000);
  }

  @Test
  void aSampleKeepsTheProportionsOfTheWindow() {
    JsonNode patterns =
        client
            .call(
                "log_patterns",
                "source",
                "shift",
                "start",
                TestHost.NOW.minusSeconds(7200).toString(),
                "end",
                TestHost.NOW.toString())
            .structure()
            .get("patterns");
    assertThat(patterns.at("/0/template").asString()).contains("cache miss");
    // 17,400 lines against 2,730.
    assertThat(patterns.at("/0/count").asDouble() / patterns.at("/1/count").asDouble())
        .isBetween(5.5, 7.5);
    assertThat(Instant.parse(patterns.at("/0/first_seen").asString()))
        .isBetween(ONSET, ONSET.plusSeconds(30));
  }

  @Test
  void aStormOfAKnownErrorIsFoundThroughTheSampleWithItsOnset() {
    JsonNode suspect =
        client
            .call("what_changed", "source", "storm", "end", TestHost.NOW.toString())
            .structure()
            .at("/suspects/0");
    assertThat(suspect.at("/evidence/0/summary").asString())
        .matches("ERROR at (1[6-9]|2[0-4]) times its usual rate.*");
    assertThat(Instant.parse(suspect.get("onset").asString()))
        .isBetween(ONSET.minusSeconds(60), ONSET.plusSeconds(60));
  }

  @Test
  void samplingASteadyFlowInventsNoChange() {
    JsonNode answer =
        client.call("what_changed", "source", "steady", "end", TestHost.NOW.toString()).structure();
    assertThat(answer.get("suspects")).isEmpty();
    assertThat(answer.get("changed").toString()).isEqualTo("false");
    assertThat(answer.get("notes").toString()).contains("a sample of the others");
  }

  /** The scan guard sizes the two selectors at once. */
  @ParameterizedTest
  @ValueSource(strings = {"patient", "hasty"})
  void aCallThatIsCanceledOrTimesOutClosesAllItsRequests(String source) throws IOException {
    client.send(
        McpClient.message(
            source,
            "tools/call",
            Map.of(
                "name",
                "loki_query_metrics",
                "arguments",
                Map.of(
                    "source",
                    source,
                    "start",
                    "-3h",
                    "query",
                    "rate({a=\"b\"}[1m]) / rate({c=\"d\"}[1m])"))));
    try (Socket one = silent.accept();
        Socket other = silent.accept()) {
      List<BufferedReader> requests = new ArrayList<>();
      for (Socket socket : List.of(one, other)) {
        socket.setSoTimeout(60_000);
        requests.add(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)));
        assertThat(requests.getLast().readLine()).contains("index/stats");
      }
      if (source.equals("patient")) {
        client.send(
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":\"patient\"}}");
      }
      for (BufferedReader request : requests) {
        try {
          request.transferTo(Writer.nullWriter());
        } catch (SocketException reset) {
          // A reset closes it too. A socket left open times out, which is another exception.
          assertThat(reset).hasMessageContaining("reset");
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"a1,0", "a2,99999"})
  void tenThousandSpansWithARootOrNoneShowTheFailureAndTheCriticalPath(
      String id, int parentOfFirst) {
    // A tree of ten children a span, in which the line down to span 7777 takes all the time.
    Set<Integer> slow = Set.of(1, 7, 77, 777, 7777);
    List<?> spans =
        IntStream.rangeClosed(1, 10_000)
            .mapToObj(
                i ->
                    Map.of(
                        "spanId",
                        spanId(i),
                        "parentSpanId",
                        spanId(i == 1 ? parentOfFirst : Math.max(1, i / 10)),
                        "name",
                        "step " + i,
                        "startTimeUnixNano",
                        "1000000000",
                        "endTimeUnixNano",
                        slow.contains(i) ? "4000000000" : "1001000000",
                        "status",
                        i == 7777
                            ? Map.of("code", "STATUS_CODE_ERROR", "message", "pool exhausted")
                            : Map.of()))
            .toList();
    TEMPO.answer(
        "/api/v2/traces/0+" + id,
        McpClient.JSON.writeValueAsString(
            Map.of(
                "trace",
                Map.of(
                    "resourceSpans",
                    List.of(Map.of("scopeSpans", List.of(Map.of("spans", spans))))))));
    String text = client.call("tempo_get_trace", "trace_id", id).text();
    assertThat(text)
        .hasSizeLessThan(6500)
        .contains(
            "10000 spans",
            "step 7777 0000000000001e61 at +0ms ERROR \"pool exhausted\"",
            "3s (100%) unknown service: step 7777",
            "* unknown service: step 777 ");
    assertThat(text.contains("no root span")).isEqualTo(parentOfFirst != 0);
  }

  @Test
  void anUnknownTraceIsNotFound() {
    TEMPO.answer("/api/v2/traces/0+b1", recorded("tempo", "trace_v2_not_found"));
    assertThat(client.call("tempo_get_trace", "trace_id", "b1").text()).contains("not found");
  }

  @Test
  void aSearchGivesAnIdAsLogsHaveIt() {
    TEMPO.answer("/api/search", recorded("tempo", "search_leading_zero_id"));
    assertThat(
            client
                .call("tempo_search_traces", "query", "{}")
                .structure()
                .at("/traces/0/trace_id")
                .asString())
        .isEqualTo("00f92f3577b34da6a3ce929d0e0e0001");
  }

  private static String spanId(long number) {
    return Base64.getEncoder().encodeToString(ByteBuffer.allocate(8).putLong(number).array());
  }
}
