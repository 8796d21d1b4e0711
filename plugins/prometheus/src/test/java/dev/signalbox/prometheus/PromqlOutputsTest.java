package dev.signalbox.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Terminal;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.TestHost;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromqlOutputsTest {
  private static final String QUERY = "/api/v1/query";

  private final FakeUpstream upstream = new FakeUpstream();
  private final TestHost host =
      TestHost.with(new PrometheusPlugin()).source("prometheus", upstream.url()).start();

  @AfterEach
  void stop() {
    host.close();
  }

  private String show(PromqlOutput output, int width) {
    host.use(
        Prometheus.class,
        source -> output.read(PromqlCommand.ENVELOPE, source.instant("up", null)));
    Screen screen = new Screen(width);
    output.print(screen);
    return screen.bytes().toString(UTF_8);
  }

  private void matrix(String series) {
    upstream.answer(
        QUERY,
        "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":["
            + series
            + "]}}");
  }

  private static String joined(int count, String between, IntFunction<String> each) {
    return IntStream.range(0, count).mapToObj(each).collect(joining(between));
  }

  /** Only text that needs escaping reaches the codec. */
  private static PromqlOutput asciiJson() {
    return new PromqlJson(null);
  }

  private static List<PromqlOutput> everyOutput() {
    return List.of(
        new PromqlTable(),
        new PromqlCsv(),
        asciiJson(),
        new PromqlGraph(null, Duration.ofSeconds(15)));
  }

  @Test
  void aRecordedRangeOfHistogramsKeepsItsBuckets() {
    upstream.replay("recorded/prometheus-3.5/native_histogram_range.json", QUERY);
    List<String> rows = show(new PromqlCsv(), 0).lines().toList();
    assertThat(rows).hasSize(3);
    assertThat(rows.get(1))
        .contains(
            ",\"count=6 sum=0.088700847 buckets={(0.002532889755177753,0.002762135864009951]:1 (")
        .endsWith(" (0.04052623608284405,0.044194173824159216]:1}\"");
  }

  @Test
  void everyBucketIsShownAndFloatsKeepTheirPlace() {
    matrix(
        "{\"metric\":{},\"values\":[[1,\"0.5\"],[3,\"7\"]],\"histograms\":[[2,{\"count\":\"160\",\"sum\":\"9\",\"buckets\":["
            + joined(160, ",", i -> "[0,\"" + i + "\",\"" + (i + 1) + "\",\"1\"]")
            + "]}]]}");
    String whole =
        "count=160 sum=9 buckets={" + joined(160, " ", i -> "(" + i + "," + (i + 1) + "]:1") + "}";
    assertThat(show(new PromqlCsv(), 0).lines())
        .containsExactly(
            "timestamp,value",
            "1970-01-01T00:00:01Z,0.5",
            "1970-01-01T00:00:02Z,\"" + whole + "\"",
            "1970-01-01T00:00:03Z,7");
    assertThat(show(new PromqlTable(), 0)).contains(whole);
    String narrow = show(new PromqlTable(), 60);
    assertThat(narrow.replaceAll("\\s+", " ")).contains(whole);
    assertThat(narrow.lines()).allMatch(line -> Terminal.columns(line) <= 60);
  }

  @Test
  void aLongSeriesKeepsEveryValuesText() {
    String series =
        "{\"metric\":{},\"values\":["
            + joined(9000, ",", i -> "[" + i + ",\"" + i + ".50\"]")
            + "]}";
    matrix(series);
    assertThat(show(new PromqlCsv(), 0))
        .isEqualTo(
            "timestamp,value\n"
                + joined(9000, "", i -> Instant.ofEpochSecond(i) + "," + i + ".50\n"));
    assertThat(show(asciiJson(), 0)).isEqualTo("[\n" + series + "\n]\n");
  }

  @Test
  void anEmptyResultIsStillValidCsvAndJson() {
    matrix("");
    List<PromqlOutput> outputs = everyOutput();
    assertThat(outputs.stream().map(output -> show(output, 0)))
        .containsExactly("", "timestamp,value\n", "[]\n", "");
    assertThat(outputs).allMatch(PromqlOutput::isEmpty);
  }

  @Test
  void aReplyThatBreaksOffFailsInEveryFormat() {
    upstream.answer(
        QUERY,
        "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[{\"metric\":{},\"value\":[1,\"1\"]}");
    for (PromqlOutput output : everyOutput()) {
      assertThatThrownBy(() -> show(output, 0)).hasMessageContaining("cut off");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      401|who are you|[permission_denied] Authentication failure|Credentials are required
      400|{"status":"error","errorType":"bad_data","error":"exceeded maximum resolution"}|[bad_data] Too many points|Raise --step from 15s
      422|{"status":"error","errorType":"execution","error":"many-to-many"}|[execution] Query failed|many-to-many
      500|{"status":"error","errorType":"internal","error":"disk gone"}|[server_error] Server error|500: disk gone
      503|{"status":"error","errorType":"timeout","error":"query timed out"}|[timeout] Timeout|Narrow the time range
      200|<title>Log in</title>|[bad_response] Unexpected reply|Log in
      """)
  void aRefusalIsWordedForAPerson(int status, String body, String start, String part) {
    upstream.answer(QUERY, status, "application/json", body);
    assertThatThrownBy(() -> show(new PromqlTable(), 0))
        .isInstanceOfSatisfying(
            Failure.class,
            failure ->
                assertThat(PromqlFailures.reword(failure, PromqlArgumentsTest.with("up", "server")))
                    .hasMessageStartingWith(start)
                    .hasMessageContaining(part)
                    .hasMessageNotContaining("operator"));
  }
}
