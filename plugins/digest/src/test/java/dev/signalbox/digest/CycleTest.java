package dev.signalbox.digest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Logs;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.GoldenListing;
import dev.signalbox.testkit.Outcome;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CycleTest implements GoldenListing {
  private Rig rig;

  @Override
  public SignalPlugin plugin() {
    return new DigestPlugin();
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    rig = new Rig(folder.resolve("a b?é.db"), "ignore_alerts: [Watchdog]");
  }

  @AfterEach
  void stop() {
    rig.close();
  }

  private static Map<String, Object> verdict(String severity, boolean healthy, int unresolved) {
    return Map.of("severity", severity, "healthy", healthy, "unresolved", unresolved);
  }

  @Test
  void aQuietSourceIsHealthyAndOneWithNothingToReadIsSkipped() {
    rig.prod.alerts = List.of(Rig.alert("Watchdog", "none", Rig.START, ""));
    assertThat(rig.trigger().at("/report/verdict")).isEqualTo(verdict("info", true, 0));
    assertThat(rig.host.call("trigger_digest", "source", "traces").at("/status"))
        .isEqualTo("skipped_no_data");
  }

  @ParameterizedTest
  @ValueSource(strings = {"probe", "active", "history", "series", "errors"})
  void anyPartThatFailsOrIsPartialRulesOutHealth(String part) {
    rig.prod.partial = Set.of(part);
    assertThat(rig.trigger().at("/report/verdict/healthy")).isEqualTo(part.equals("probe"));
    rig.prod.broken = Set.of(part);
    assertThat(rig.trigger().at("/report/verdict")).isEqualTo(verdict("warning", false, 0));
    assertThat(rig.latest().text()).contains("not read in full", "Could not read");
  }

  @Test
  void anUnreachableSourceClosesNoEpisodeAndKeepsItsPeriod() {
    rig.prod.alerts =
        List.of(Rig.alert("DiskFull", "critical", Rig.START.minus(Duration.ofDays(3)), ""));
    rig.tick("0s");
    rig.prod.alerts = List.of();
    rig.prod.broken = Set.of("all");
    rig.tick("1h");
    assertThat(rig.latest().at("/report/verdict")).isEqualTo(verdict("critical", false, 1));
    assertThat(rig.latest().at("/report/alert_count")).isEqualTo(0);
    assertThat(rig.host.call("get_latest_digest").at("/report/source")).isEqualTo("prod");
    assertThat(rig.host.call("get_latest_digest").at("/others/0/verdict/healthy")).isEqualTo(true);
    rig.prod.broken = Set.of();
    rig.tick("1d");
    assertThat(rig.latest().at("/report/period_start")).isEqualTo("2026-01-05T08:00:00Z");
    assertThat(rig.latest().text())
        .contains("out of reach once", "DiskFull (critical) fired once and cleared");
  }

  @Test
  void aTriggerTakesNothingFromTheScheduledDigest() {
    rig.prod.history = null;
    rig.prod.alerts = List.of(Rig.alert("Blip", "warning", Rig.START, ""));
    rig.tick("0s");
    rig.prod.alerts = List.of();
    rig.tick("2m");
    rig.tick("53m");
    assertThat(rig.trigger().text()).contains("Blip (warning) fired once and cleared: 2m");
    rig.tick("5m");
    assertThat(rig.latest().at("/report/period_end")).isEqualTo("2026-01-06T08:00:00Z");
    assertThat(rig.latest().text())
        .contains("Blip (warning) fired once and cleared: 2m", "keeps no alert history");
    rig.prod.history = List.of();
    rig.tick("1d");
    assertThat(rig.latest().at("/report/verdict/healthy")).isEqualTo(true);
  }

  @Test
  void downtimeIsStaleAndThenHasOneCatchUpAndOneTrendsReport() {
    rig.tick("0s");
    rig.tick("1h");
    rig.prod.cpu = at -> at.isAfter(Instant.parse("2026-01-07T08:00:00Z")) ? 1 : 0.5;
    rig.prod.history =
        IntStream.range(2, 5)
            .mapToObj(day -> Rig.START.plus(Duration.ofDays(day)))
            .map(at -> new Alerts.Episode(Map.of("alertname", "Noisy"), at, at.plusSeconds(600)))
            .toList();
    rig.now = rig.now.plus(Duration.ofDays(8));
    assertThat(rig.latest().at("/stale")).isEqualTo(true);
    rig.tick("0s");
    rig.tick("1m");
    assertThat(rig.latest().at("/stale")).isNull();
    assertThat(rig.latest().text()).contains("cpu rose to 1 cores", "from a usual 0.5 cores");
    assertThat(
            rig.host
                .call(
                    "list_reports",
                    "source",
                    "prod",
                    "type",
                    "digest",
                    "month",
                    "2026-01",
                    "limit",
                    1)
                .at("/reports_total"))
        .isEqualTo(2);
    Outcome trends = rig.host.call("list_reports", "source", "prod", "type", "trends");
    assertThat(trends.at("/reports_total")).isEqualTo(1);
    assertThat(trends.text())
        .contains(
            "cpu is up 100% on the week before",
            "Noisy fired 3 times, for 30m; 0 episodes the week before");
  }

  @Test
  void steadyErrorsAreBackgroundAndNewOnesAreFindings() {
    List<Logs.Line> lines =
        new ArrayList<>(
            IntStream.range(1, 96)
                .mapToObj(
                    i ->
                        new Logs.Line(
                            Rig.START.minusSeconds(1800L * i),
                            "ERROR",
                            "cart",
                            "cache miss for key " + i,
                            Map.of()))
                .toList());
    rig.prod.errors = lines;
    assertThat(rig.trigger().at("/report/verdict/healthy")).isEqualTo(true);
    lines.add(
        new Logs.Line(Rig.START.minusSeconds(5), "ERROR", "pay", "ledger is corrupt", Map.of()));
    IntStream.range(0, 30)
        .forEach(
            i ->
                lines.add(
                    new Logs.Line(
                        Rig.START.minusSeconds(100 + i),
                        "ERROR",
                        "cart",
                        "cache miss for key " + i,
                        Map.of())));
    assertThat(rig.trigger().text())
        .contains("New error in pay, 1 line", "ledger is corrupt", "Burst of 30");
  }

  @Test
  void aSecondTriggerFindsTheFirstRunning() {
    List<Object> second = new CopyOnWriteArrayList<>();
    rig.prod.onProbe =
        () -> second.add(rig.host.call("trigger_digest", "source", "prod").at("/status"));
    rig.trigger();
    assertThat(second).containsExactly("already_running");
    assertThat(rig.host.call("list_reports").at("/reports_total")).isEqualTo(1);
  }

  @Test
  void aFloodOfAlertsIsShortAndCounted() {
    rig.prod.alerts =
        IntStream.range(0, 300)
            .mapToObj(i -> Rig.alert("Alert" + i, i == 299 ? "critical" : "warning", Rig.START, ""))
            .toList();
    String body = (String) rig.trigger().at("/report/body");
    long shown = body.lines().filter(line -> line.startsWith("[")).count();
    assertThat(body)
        .hasSizeLessThan(3200)
        .startsWith("prod: CRITICAL, 300 unresolved alerts")
        .contains("\n\n[critical] Alert299", "Left out for length: " + (300 - shown) + " warning");
  }
}
