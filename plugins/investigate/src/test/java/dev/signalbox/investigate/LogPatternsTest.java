package dev.signalbox.investigate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Window;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import dev.signalbox.toolkit.logs.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogPatternsTest {
  /** Holds its lines in memory, and samples every nth as a backend would. */
  private record Store(List<Logs.Line> lines, boolean errorsFail) implements Logs {
    @Override
    public Found<List<Line>> trace(String traceId, Window window, int limit) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Found<List<Line>> sample(Filter filter, int limit) {
      return thinned(lines, limit);
    }

    @Override
    public Found<List<Line>> errors(Filter filter, int limit) {
      if (errorsFail) {
        throw new Failure(Failure.Kind.SERVER_ERROR, "The store broke", "");
      }
      return thinned(lines.stream().filter(line -> Entry.of(line).isError()).toList(), limit);
    }

    @Override
    public Optional<Found<List<Line>>> errorsWithout(
        Filter filter, List<String> phrases, int limit) {
      return Optional.of(
          new Store(
                  lines.stream()
                      .filter(line -> phrases.stream().noneMatch(line.message()::contains))
                      .toList(),
                  errorsFail)
              .errors(filter, limit));
    }

    @Override
    public Found<Long> count(Filter filter) {
      return Found.whole((long) lines.size());
    }

    private static Found<List<Line>> thinned(List<Line> all, int limit) {
      int step = Math.ceilDiv(all.size(), limit);
      return step <= 1
          ? Found.whole(all)
          : new Found<>(
              IntStream.range(0, all.size()).filter(i -> i % step == 0).mapToObj(all::get).toList(),
              Coverage.lacking(Coverage.Gap.SAMPLED, "Sampled."));
    }
  }

  private static Store store(int size, IntFunction<String> message) {
    return new Store(
        IntStream.range(0, size)
            .mapToObj(
                i ->
                    new Logs.Line(
                        TestHost.NOW.minusSeconds(3000).plusMillis(i * 10L).plusNanos(123_456),
                        "",
                        "cart",
                        message.apply(i),
                        Map.of()))
            .toList(),
        false);
  }

  private static Outcome call(Store store, Object... arguments) {
    SignalPlugin plugin = registry -> registry.sourceType("store", _ -> store);
    try (TestHost host =
        TestHost.with(new InvestigatePlugin(), plugin)
            .source("store", "http://127.0.0.1:1")
            .start()) {
      return host.call("log_patterns", arguments);
    }
  }

  @Test
  void aThousandLinesOfFiveTemplatesTakeUnderTwoKilobytes() {
    List<String> forms =
        List.of(
            "2026-01-01T11:10:00Z INFO GET /api/v1/orders/%1$d completed with status 200 in %1$dms for client 10.0.3.17",
            "level=info ts=2026-01-01T11:10:00Z caller=cache.go:88 msg=\"cache refreshed with %1$d entries in %1$dms\"",
            "{\"level\":\"debug\",\"msg\":\"published event %1$d to topic orders partition 3 at offset 99%1$d\",\"pod\":\"cart-7d9f\"}",
            "2026-01-01T11:10:00Z WARN slow query on table orders took %1$d ms and returned %1$d rows",
            "2026-01-01T11:10:00Z ERROR payment %1$d failed: connection to 10.0.0.9:5432 refused trace_id=4bf92f3577b34da6a3ce929d0e0e%1$04d");
    Outcome outcome = call(store(1000, i -> forms.get(i % 5).formatted(i)));
    assertThat(outcome.text().getBytes(UTF_8).length).isLessThan(2000);
    assertThat(outcome.list("/patterns"))
        .hasSize(5)
        .allMatch(row -> ((Map<?, ?>) row).get("count").toString().equals("200"));
    assertThat(outcome.at("/lines_examined")).hasToString("1000");
    assertThat(outcome.at("/truncated")).isNull();
    assertThat(outcome.at("/incomplete")).isNull();
    assertThat(outcome.at("/patterns/0/template"))
        .isEqualTo("payment <*> failed: connection to <*>:<*> refused trace_id=<*>");
    assertThat(outcome.at("/patterns/0/first_seen")).isEqualTo("2026-01-01T11:10:00.040Z");
    assertThat(outcome.at("/patterns/0/last_seen")).isEqualTo("2026-01-01T11:10:09.991Z");
    assertThat(outcome.at("/patterns/0/trace_id")).isEqualTo("4bf92f3577b34da6a3ce929d0e0e0999");
    assertThat(outcome.at("/patterns/0/services")).hasToString("{cart=200}");
  }

  @Test
  void theOneFatalLineComesFirstAndTheCutIsCounted() {
    Outcome outcome =
        call(
            store(
                501,
                i ->
                    i == 7 ? "FATAL out of memory" : i == 8 ? "ERROR no cart" : "INFO served " + i),
            "limit",
            1);
    assertThat(outcome.at("/patterns/0/template")).isEqualTo("out of memory");
    assertThat(outcome.at("/patterns/0/level")).isEqualTo("FATAL");
    assertThat(outcome.at("/patterns_total")).hasToString("3");
    assertThat(outcome.at("/patterns_omitted")).hasToString("2");
    assertThat(outcome.text())
        .contains("Not shown: 2 patterns of 500 lines, 1 of the patterns errors.");
  }

  @Test
  void aFailureWithNoLevelOutranksRoutineLines() {
    assertThat(
            call(store(100, i -> i == 7 ? "connection refused by peer" : "served errors=0 in " + i))
                .at("/patterns/0/count"))
        .hasToString("1");
  }

  @Test
  void onABusySourceErrorsAreExactAndTheRestIsSaidToBeASample() {
    Outcome outcome =
        call(
            store(
                20_000,
                i ->
                    i == 7
                        ? "FATAL out of memory"
                        : i % 1002 == 0 ? "ERROR no cart " + i : "INFO served " + i));
    assertThat(outcome.at("/patterns/0/template")).isEqualTo("out of memory");
    assertThat(outcome.at("/patterns/1/count")).hasToString("20");
    assertThat(outcome.at("/truncated")).isEqualTo(true);
    assertThat(outcome.list("/incomplete")).containsExactly("sampled");
    assertThat(outcome.text())
        .contains("from a sample", "5011 of 20000 lines", "their counts are exact");
  }

  @Test
  void aStormOfErrorsIsNotCalledExact() {
    assertThat(call(store(12_000, i -> "ERROR no cart " + i)).text())
        .contains("a rare error may be missing")
        .doesNotContain("are exact");
  }

  @Test
  void aStormOfOneErrorHidesNoOther() {
    Outcome outcome =
        call(
            store(
                12_000,
                i ->
                    i == 7
                        ? "FATAL out of memory"
                        : i % 1000 == 9 ? "ERROR disk full" : "ERROR no cart " + i));
    assertThat(outcome.at("/patterns/0/template")).isEqualTo("out of memory");
    assertThat(outcome.at("/patterns/2/template")).isEqualTo("disk full");
    assertThat(outcome.at("/patterns/2/count")).hasToString("12");
  }

  @Test
  void errorsThatCouldNotBeReadAreSaidToBeMissing() {
    Outcome outcome = call(new Store(store(6000, i -> "INFO served " + i).lines(), true));
    assertThat(outcome.list("/incomplete")).containsExactly("sampled", "partial");
    assertThat(outcome.text()).contains("The store broke").doesNotContain("are exact");
  }

  @Test
  void aStackTraceStoredLineByLineIsOnePattern() {
    List<String> trace =
        List.of(
            "ERROR request failed",
            "java.lang.IllegalStateException: no cart",
            "\tat a.Cart.load(Cart.java:10)");
    Outcome outcome = call(store(30, i -> trace.get(i % 3)));
    assertThat(outcome.list("/patterns")).hasSize(1);
    assertThat(outcome.at("/patterns/0/template"))
        .isEqualTo("request failed | java.lang.IllegalStateException: no cart");
    assertThat(outcome.at("/patterns/0/count")).hasToString("10");
  }

  @Test
  void anEmptyWindowSaysSo() {
    Outcome outcome = call(store(0, _ -> ""));
    assertThat(outcome.at("/patterns_total")).hasToString("0");
    assertThat(outcome.text())
        .contains("No line matched from 2026-01-01T11:00:00Z to 2026-01-01T12:00:00Z");
  }
}
