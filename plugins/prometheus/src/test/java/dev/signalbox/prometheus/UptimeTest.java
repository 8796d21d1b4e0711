package dev.signalbox.prometheus;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.TestHost;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The window is 11:00 to 12:00. */
class UptimeTest {
  private static final String MATRIX =
      "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[%s]}}";
  private static final String VECTOR = MATRIX.replace("matrix", "vector");

  @Test
  void aBreakAtEitherEndOrInTheMiddleIsPartial() {
    assertThat(history(running(_ -> true)).gaps()).isEmpty();
    assertThat(history(running(minute -> minute > 0)).gaps()).isEmpty();
    assertPartial(running(minute -> minute >= 40), "11:00:00Z to 2026-01-01T11:40:00Z");
    assertPartial(running(minute -> minute <= 50), "11:50:00Z to 2026-01-01T12:00:00Z");
    assertPartial(
        running(minute -> minute != 5 && (minute <= 20 || minute >= 30)),
        "11:20:00Z to 2026-01-01T11:30:00Z (the longest of 2 breaks)");
  }

  @Test
  void aServerWithNoTargetsVouchesForTheTimeSinceItStarted() {
    assertThat(history(startedAt("10:00")).gaps()).isEmpty();
    assertPartial(startedAt("11:45"), "11:00:00Z to 2026-01-01T11:45:00Z");
    assertPartial(withoutSigns(""), "Whether the server ran throughout is unknown");
  }

  @Test
  void aServerWithTargetsNowAndNoneThenKeptNothingOfTheWindow() {
    assertPartial(
        withoutSigns("{\"metric\":{},\"value\":[1767268800,\"1\"]}"),
        "11:00:00Z to 2026-01-01T12:00:00Z");
  }

  private static FakeUpstream running(IntPredicate minutes) {
    return new FakeUpstream()
        .answer(
            "/api/v1/query_range",
            MATRIX.formatted(
                IntStream.rangeClosed(0, 60)
                    .filter(minutes)
                    .mapToObj(
                        minute ->
                            "[" + (TestHost.NOW.getEpochSecond() - 3600 + 60 * minute) + ",\"1\"]")
                    .collect(joining(",", "{\"metric\":{},\"values\":[", "]}"))));
  }

  private static FakeUpstream withoutSigns(String now) {
    return new FakeUpstream()
        .answer("/api/v1/query_range", MATRIX.formatted(""))
        .answer("/api/v1/label/__name__/values", "{\"status\":\"success\",\"data\":[]}")
        .answer("/api/v1/query", VECTOR.formatted(now));
  }

  private static FakeUpstream startedAt(String time) {
    return withoutSigns("")
        .answer(
            "/api/v1/status/runtimeinfo",
            "{\"status\":\"success\",\"data\":{\"startTime\":\"2026-01-01T"
                + time
                + ":00.123456789Z\",\"CWD\":\"/\"}}");
  }

  private static void assertPartial(FakeUpstream server, String note) {
    Coverage coverage = history(server);
    assertThat(coverage.gaps()).containsExactly(Coverage.Gap.PARTIAL);
    assertThat(coverage.notes()).singleElement().asString().contains(note);
  }

  private static Coverage history(FakeUpstream server) {
    PrometheusContractTest contract =
        new PrometheusContractTest() {
          @Override
          public String backend() {
            return server.url();
          }
        };
    return contract.read(Alerts.class, source -> source.history(contract.window())).coverage();
  }
}
