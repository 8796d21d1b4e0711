package dev.signalbox.investigate;

import static dev.signalbox.investigate.ThirdParty.ago;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Source;
import dev.signalbox.api.Window;
import dev.signalbox.investigate.ThirdParty.Gauges;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhatChangedTest {
  private static final DoubleUnaryOperator FLAT = _ -> 1;

  private static DoubleUnaryOperator times(double factor, double since) {
    return ago -> ago <= since ? factor : 1;
  }

  private static Gauges calm() {
    return new Gauges().with("latency", "calm", FLAT).with("latency", "quiet", FLAT);
  }

  private static Outcome ask(Source source, Object... arguments) {
    return ask(Map.of("theirs", source), arguments);
  }

  private static Outcome ask(Map<String, Source> sources, Object... arguments) {
    try (TestHost host = ThirdParty.start("", sources)) {
      return host.call("what_changed", arguments);
    }
  }

  private static List<Object> names(Outcome outcome) {
    return outcome.list("/suspects").stream()
        .<Object>map(suspect -> ((Map<?, ?>) suspect).get("name"))
        .toList();
  }

  private static Stream<Logs.Line> lines(String service, String level, String message, int since) {
    return IntStream.rangeClosed(0, since)
        .mapToObj(minutes -> new Logs.Line(ago(minutes), level, service, message, Map.of()));
  }

  @Test
  void aQuietHourIsFalse() {
    Outcome outcome = ask(calm());
    assertThat(outcome.at("/changed")).isEqualTo(false);
    assertThat(outcome.at("/series_examined")).hasToString("2");
    assertThat(outcome.at("/incomplete")).isNull();
  }

  @Test
  void theEarlierOfTwoLikeSymptomsComesFirstThoughItIsSmaller() {
    Outcome outcome =
        ask(calm().with("latency", "api", times(6, 18)).with("latency", "db", times(4, 20)));
    assertThat(names(outcome)).containsExactly("db", "api");
    assertThat(outcome.at("/suspects/0/onset")).isEqualTo("2026-01-01T11:40:00Z");
  }

  @Test
  void aResourceComesBeforeASymptomOfTheSameMoment() {
    assertThat(
            names(
                ask(
                    calm()
                        .with("latency", "api", times(8, 20))
                        .with("cpu_cores", "db", times(5, 20)))))
        .containsExactly("db", "api");
  }

  @Test
  void aServiceThatWaitsForItsOwnCallsIsAVictim() {
    assertThat(
            names(
                ask(
                    calm()
                        .with("latency", "api", times(9, 20))
                        .with("client_latency", "api", times(9, 20))
                        .with("latency", "db", times(7, 20)))))
        .containsExactly("db", "api");
  }

  @Test
  void aSlowCallIsHeldAgainstTheEndMoreOfWhoseCallsAreSlow() {
    Function<Set<String>, Gauges> slow =
        calls -> {
          Gauges gauges = new Gauges();
          Stream.of("a", "b", "x", "y").forEach(service -> gauges.with("memory", service, FLAT));
          for (String call : List.of("ax", "ay", "bx", "by")) {
            gauges.with(
                "latency",
                Map.of(
                    "service",
                    call.substring(0, 1),
                    "peer_service",
                    call.substring(1) + ".shop:80"),
                calls.contains(call) ? times(9, 20) : FLAT);
          }
          return gauges;
        };
    assertThat(names(ask(slow.apply(Set.of("ax", "bx"))))).containsExactly("x");
    assertThat(names(ask(slow.apply(Set.of("ax", "ay"))))).containsExactly("a");
  }

  @Test
  void anErrorThatNamesAnotherSuspectPointsAtIt() {
    List<Logs.Line> log =
        Stream.of(
                lines("api", "INFO", "ok", 119),
                lines("api", "ERROR", "no reply from db", 20),
                lines("db", "ERROR", "disk is full", 20))
            .flatMap(some -> some)
            .toList();
    Outcome outcome = ask(new ThirdParty.Lines(log, Coverage.COMPLETE));
    assertThat(names(outcome)).containsExactly("db", "api");
    assertThat(outcome.at("/suspects/0/evidence/0/query")).isEqualTo("\"disk is full\"");
  }

  @Test
  void aServiceThatVanishesIsASuspectAndOneThatRestartsIsNot() {
    Outcome outcome =
        ask(
            calm()
                .with("memory", "gone", ago -> ago < 10 ? Double.NaN : 1)
                .with("memory", "back", ago -> ago > 30 ? 1 : ago > 29 ? Double.NaN : 0.5));
    assertThat(names(outcome)).containsExactly("gone");
    assertThat(outcome.at("/suspects/0/onset")).isEqualTo("2026-01-01T11:50:00Z");
  }

  @Test
  void whenAllSeriesStopItBlamesNobodyAndIsNotQuiet() {
    Gauges gauges = new Gauges();
    Stream.of("a", "b", "c")
        .forEach(service -> gauges.with("memory", service, ago -> ago < 10 ? Double.NaN : 1));
    assertUnread(ask(gauges), "collection itself may have failed");
  }

  @Test
  void whatCouldNotBeComparedIsNeverQuiet() {
    assertUnread(ask(new Gauges()), "needs configured queries");
    assertUnread(
        ask(new Gauges().with("cpu", "young", ago -> ago > 3 ? Double.NaN : 1)),
        "none was compared");
    assertUnread(
        ask(new Gauges().with("cpu", "young", ago -> ago > 30 ? Double.NaN : 1)),
        "11:30:00Z to 2026-01-01T11:40:00Z was taken as normal");
    assertUnread(ask(calm(), "match", "service=\"clam\""), "Check the window and match");
    assertUnread(
        ask(new ThirdParty.Lines(List.of(), Coverage.COMPLETE)), "no log line in the baseline");
    assertUnread(
        ask(
            new ThirdParty.Lines(
                lines("a", "ERROR", "oops", 119).toList(),
                Coverage.lacking(Coverage.Gap.SAMPLED, "Some."))),
        "a rare new error may be missed");
    assertUnread(ask((Alerts) () -> Found.whole(List.of())), "keeps no alert history");
  }

  @ParameterizedTest
  @ValueSource(strings = {"service=\"ap\"", "servcie=\"api\""})
  void aMistypedMatchIsNotQuietThoughWhatLacksTheLabelIs(String typo) {
    Logs log =
        new ThirdParty.Lines(
            Stream.concat(lines("api", "INFO", "ok", 119), lines("", "INFO", "tick", 119)).toList(),
            Coverage.COMPLETE);
    Gauges gauges = new Gauges().with("load", Map.of(), FLAT).with("cpu", "api", FLAT);
    for (Source source : List.of(log, gauges)) {
      Outcome outcome = ask(source, "match", typo);
      assertThat(outcome.at("/changed")).isNull();
      assertThat(outcome.text()).contains("Nothing that was read matches");
      assertThat(ask(source, "match", "service='api', zone!='a'").at("/changed")).isEqualTo(false);
    }
  }

  @Test
  void configuredQueriesDoNotStandInForASurveyThatFoundNothing() {
    Gauges source =
        new Gauges() {
          @Override
          public Optional<Found<Survey>> survey(Scope scope) {
            return new ThirdParty.Surveyed().survey(scope);
          }
        }.with("cpu", "api", FLAT);
    assertUnread(ask(source, "match", "service='api'"), "only its configured queries");
  }

  @Test
  void metricsThatLackTheGroupingLabelAreNotQuietThoughLogsHaveIt() {
    Map<String, Source> sources =
        Map.of(
            "theirs",
            new ThirdParty.Surveyed().with("cpu", Map.of(), FLAT),
            "log",
            new ThirdParty.Lines(lines("api", "INFO", "ok", 119).toList(), Coverage.COMPLETE));
    assertUnread(ask(sources, "group_by", "service"), "read as one group");
    assertThat(ask(sources, "group_by", "servcie").error())
        .isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    Outcome typo = ask(Map.of("theirs", calm(), "empty", new Gauges()), "group_by", "servcie");
    assertThat(typo.at("/changed")).isNull();
    assertThat(typo.text()).contains("Nothing that was read has the label");
  }

  @Test
  void aLogThatBreaksOffIsNotQuietButErrorsThatCeaseAre() {
    Function<String, Outcome> stopping =
        level ->
            ask(
                new ThirdParty.Lines(
                    lines("api", level, "tick", 119)
                        .filter(line -> !line.time().isAfter(ago(40)))
                        .toList(),
                    Coverage.COMPLETE));
    assertUnread(stopping.apply("INFO"), "break off at 2026-01-01T11:20:00Z");
    assertThat(stopping.apply("ERROR").at("/changed")).isEqualTo(false);
  }

  @Test
  void aSourceYoungerThanTheBaselineIsComparedWithItsOwnStart() {
    assertThat(
            names(
                ask(
                    new Gauges()
                        .with("cpu", "db", ago -> ago > 30 ? Double.NaN : ago > 10 ? 1 : 5))))
        .containsExactly("db");
    List<Logs.Line> log =
        Stream.concat(
                lines("api", "ERROR", "no such user", 50), lines("db", "ERROR", "disk is full", 10))
            .toList();
    assertThat(names(ask(new ThirdParty.Lines(log, Coverage.COMPLETE)))).containsExactly("db");
  }

  @Test
  void errorsAfterASilentBaselineAreNew() {
    Logs.Line old = new Logs.Line(ago(600), "ERROR", "api", "no such user", Map.of());
    assertThat(
            names(
                ask(
                    new ThirdParty.Lines(
                        Stream.concat(Stream.of(old), lines("db", "ERROR", "disk is full", 20))
                            .toList(),
                        Coverage.COMPLETE))))
        .containsExactly("db");
  }

  private static Failure hang() {
    while (!Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(10_000_000);
    }
    return new Failure(Failure.Kind.CANCELED, "Interrupted", "");
  }

  private static void assertUnread(Outcome outcome, String why) {
    assertThat(outcome.at("/changed")).isNull();
    assertThat(outcome.list("/sources_unread")).containsExactly("theirs");
    assertThat(outcome.text()).contains(why);
  }

  @Test
  void aMetricThatTheBackendRefusesHidesNoOther() {
    Gauges source =
        new ThirdParty.Surveyed() {
          @Override
          void before(List<Metric> batch) {
            if (batch.stream().anyMatch(metric -> metric.name().equals("cpu_0"))) {
              throw new Failure(Failure.Kind.EXECUTION, "too many samples", "");
            }
          }
        };
    IntStream.range(0, 40)
        .forEach(i -> source.with("cpu_" + i, "db", i == 1 ? times(5, 20) : FLAT));
    Outcome outcome = ask(source);
    assertThat(names(outcome)).containsExactly("db");
    assertThat(outcome.text())
        .contains("1 of its 40 metrics could not be read: [execution] too many samples");
  }

  @Test
  void atTheDeadlineItAnswersWithWhatItHas() {
    Gauges source =
        new ThirdParty.Surveyed() {
          @Override
          void before(List<Metric> batch) {
            if (batch.getFirst().name().equals("cpu_hangs")) {
              throw hang();
            }
          }
        }.with("cpu_hangs", "db", FLAT).with("memory", "db", times(3, 20));
    try (TestHost host =
        ThirdParty.start(
            "limits: {call_timeout: 4s}\n",
            Map.of(
                "theirs",
                source,
                "stuck",
                (Alerts)
                    () -> {
                      throw hang();
                    }))) {
      Outcome outcome = host.call("what_changed");
      assertThat(names(outcome)).containsExactly("db");
      assertThat(outcome.list("/incomplete")).containsExactly("deadline");
      assertThat(outcome.text())
          .contains(
              "time ran out before 1 of its 2 metrics",
              "\"stuck\": time ran out before its alerts");
    }
  }

  @Test
  void aNewAlertCountsAndOneThatAlwaysFlapsDoesNot() {
    Alerts alerts =
        new Alerts() {
          @Override
          public Found<List<Alert>> active() {
            return Found.whole(List.of());
          }

          @Override
          public Found<List<Episode>> history(Window window) {
            return Found.whole(
                Stream.concat(
                        Stream.of(
                            new Episode(
                                Map.of("alertname", "Down", "service", "db"), ago(5), null)),
                        Stream.of(110, 80, 50, 20)
                            .map(
                                at ->
                                    new Episode(
                                        Map.of("alertname", "Flaps", "service", "api"),
                                        ago(at),
                                        ago(at - 3))))
                    .toList());
          }
        };
    assertThat(names(ask(alerts))).containsExactly("db");
  }

  @Test
  void matchAndGroupByNarrowToAPod() {
    Gauges gauges = calm().with("latency", "other", times(9, 30));
    Stream.of("db-0", "db-1")
        .forEach(
            pod ->
                gauges.with(
                    "memory",
                    Map.of("service", "db", "pod", pod),
                    pod.equals("db-1") ? times(3, 20) : FLAT));
    assertThat(names(ask(gauges, "match", "{service=~'d.'}", "group_by", "pod")))
        .containsExactly("db-1");
  }

  @ParameterizedTest
  @CsvSource({
    "match,service=db,label matchers",
    "match,up{a='b'},no metric name",
    "match,a=~'(',RE2",
    "group_by,servcie,has the label",
    "baseline,1m,cannot be compared",
    "end,now+2h,in the future"
  })
  void badArgumentsAreRefusedWithTheirCause(String name, String value, String cause) {
    Outcome outcome = ask(calm(), name, value);
    assertThat(outcome.error()).isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    assertThat(outcome.text()).contains(cause);
  }

  @Test
  void theAnswerStaysUnderSixKilobytesAndCountsWhatItLeavesOut() {
    Map<String, Source> sources = new HashMap<>();
    Gauges gauges = new Gauges();
    IntStream.range(0, 300)
        .forEach(
            i ->
                gauges.with(
                    "größe_".repeat(12) + "cpu_" + i % 6,
                    "service-\"".repeat(8) + i / 6,
                    times(9, 20)));
    sources.put("theirs", gauges);
    IntStream.range(0, 9).forEach(i -> sources.put("empty" + i, new Gauges()));
    Outcome outcome = ask(sources);
    assertThat(outcome.text().getBytes(UTF_8).length).isLessThan(6000);
    assertThat(outcome.at("/suspects_total")).hasToString("50");
    assertThat(outcome.at("/suspects_omitted"))
        .hasToString(String.valueOf(50 - names(outcome).size()));
    assertThat(outcome.list("/sources_unread")).hasSize(9);
  }
}
