package dev.signalbox.tempo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.GoldenListing;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TempoTest implements GoldenListing {
  private final FakeUpstream tempo = new FakeUpstream();
  private final TestHost host = TestHost.with(plugin()).source("tempo", tempo.url()).start();

  @Override
  public SignalPlugin plugin() {
    return new TempoPlugin();
  }

  @AfterEach
  void close() {
    host.close();
  }

  @ParameterizedTest
  @CsvSource({
    "all,3",
    "empty,0",
    "leading_zero_id,1",
    "limit,1",
    "no_range,3",
    "no_root,1",
    "post,3",
    "select,1",
    "spss_default,1",
    "tags_logfmt,2",
    "traceql,1"
  })
  void everyRecordedSearchGivesWholeIds(String name, int traces) {
    tempo.replay("recorded/search_" + name + ".json");
    Outcome found = host.call("tempo_search_traces", "query", "{}");
    assertThat(found.list("/traces"))
        .hasSize(traces)
        .allSatisfy(
            trace ->
                assertThat((String) ((Map<?, ?>) trace).get("trace_id")).matches("[0-9a-f]{32}"));
    assertThat(found.at("/incomplete")).isEqualTo(name.equals("limit") ? List.of("partial") : null);
    assertThat(
            Stream.of("q", "start", "end", "limit")
                .map(tempo.requests().getFirst()::getFirstQueryStringParameter))
        .containsExactly("{}", "1767265200", "1767268800", "21");
  }

  @ParameterizedTest
  @CsvSource({
    "bad_query,parse error",
    "limit,exceeds max",
    "millis,out of range",
    "missing_tenant,no org id",
    "only_start,before end",
    "range_too_long,168h",
    "rfc3339,invalid start",
    "type_mismatch,same type",
    "unscoped_attribute,unknown identifier"
  })
  void everyRecordedErrorKeepsItsReason(String name, String reason) {
    tempo.replay("recorded/error_" + name + ".json");
    assertThat(host.call("tempo_search_traces", "query", "{}").text())
        .startsWith(name.equals("missing_tenant") ? "[permission_denied]" : "[bad_data]")
        .contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "tags_v2,,span.http.status_code",
    "tags_v2_empty,,No attribute names",
    "tag_values_v2,resource.service.name,payments",
    "tag_values_v2_filtered,span.http.status_code,502",
    "tag_values_v2_unscoped,service.name,An attribute needs its scope",
    "tag_values_v2_empty,span.nope,No values"
  })
  void everyRecordedTagListIsShown(String name, String tag, String shown) {
    tempo.replay("recorded/" + name + ".json", "/api/v2/search/.*");
    assertThat(host.call("tempo_tag_values", "tag", tag).text()).contains(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "trace_v2|4bf92f3577b34da6a3ce929d0e0e4736|payments: POST /charge 00000000000000a3 at +25ms ERROR \"pool exhausted; SQLTimeoutException\"",
        "trace_v2|4bf92f35-77b3-4da6-a3ce-929d0e0e4736|2.95s (95%) payments: SELECT ×5",
        "trace_v2_not_found|11111111111111111111111111111111|not found"
      })
  void aRecordedTraceShowsItsFailureAndItsTime(String name, String id, String shown) {
    tempo.replay("recorded/" + name + ".json");
    assertThat(host.call("tempo_get_trace", "trace_id", id).text()).contains(shown);
  }

  @Test
  void anIdThatTempoRefusesIsAnErrorAndNotAMissingTrace() {
    tempo.replay("recorded/trace_v2_bad_id.json", "/api/v2/traces/.*");
    assertThat(host.call("tempo_get_trace", "trace_id", "a").text())
        .startsWith("[bad_data]")
        .contains("only contain hex");
  }

  @Test
  void theProbeGivesTheVersion() {
    tempo.replay("recorded/tags_v2.json").replay("recorded/buildinfo.json");
    assertThat(host.use(Tempo.class, Tempo::probe).orElseThrow().version())
        .isEqualTo("Tempo 2.10.7");
  }

  @Test
  void theProbeFailsWithoutATenantThoughTheVersionNeedsNone() {
    tempo
        .replay("recorded/error_missing_tenant.json", "/api/v2/search/tags")
        .replay("recorded/buildinfo.json");
    assertThatThrownBy(() -> host.use(Tempo.class, Tempo::probe)).hasMessageContaining("no org id");
  }

  @Test
  void aShortIdIsPadded() {
    tempo.replay(
        "recorded/trace_v2_uppercase.json", "/api/v2/traces/00f92f3577b34da6a3ce929d0e0e0001");
    assertThat(host.call("tempo_get_trace", "trace_id", "F92F3577B34DA6A3CE929D0E0E0001").text())
        .contains("* checkout: GET /health +0ms 0.4ms");
  }

  @ParameterizedTest
  @ValueSource(strings = {"wide", "deep", "rootless", "cyclic"})
  void tenThousandSpansFitWithTheFailureAndTheCriticalPath(String shape) {
    String spans =
        IntStream.rangeClosed(1, 10_000)
            .mapToObj(
                i -> {
                  int parent =
                      shape.equals("deep")
                          ? i - 1
                          : i > 1
                              ? 1
                              : Map.of("wide", 0, "rootless", 99_999, "cyclic", 2).get(shape);
                  boolean outer = i == 1 || i == 7777 || (shape.equals("deep") && i < 7777);
                  return "{\"spanId\":\"%s\",\"parentSpanId\":\"%s\",\"name\":\"op%d\",\"startTimeUnixNano\":\"1000000000\",\"endTimeUnixNano\":\"%d\",\"status\":{%s}}"
                      .formatted(
                          id(i),
                          id(parent),
                          i,
                          outer ? 3_000_000_000L : 1_000_000_001L,
                          i == 7777 ? "\"code\":\"STATUS_CODE_ERROR\",\"message\":\"boom\"" : "");
                })
            .collect(joining(","));
    tempo.answer(
        "/api/v2/traces/.*",
        "{\"trace\":{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[" + spans + "]}]}]}}");
    String text = host.call("tempo_get_trace", "trace_id", "a").text();
    assertThat(text)
        .hasSizeLessThan(6500)
        .contains(
            "10000 spans",
            "op7777 0000000000001e61 at +0ms ERROR \"boom\"",
            "2s (100%) unknown service: op7777",
            "more spans not shown");
    assertThat(text.contains("no root span"))
        .isEqualTo(shape.equals("rootless") || shape.equals("cyclic"));
  }

  private static String id(long number) {
    return Base64.getEncoder().encodeToString(ByteBuffer.allocate(8).putLong(number).array());
  }
}
