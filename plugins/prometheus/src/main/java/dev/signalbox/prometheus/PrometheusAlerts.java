package dev.signalbox.prometheus;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Found;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Alerts now, from the alerts endpoint, and their history, from the {@code ALERTS} series. */
final class PrometheusAlerts {
  private static final int MOST_POINTS = 10_000;

  private record Active(@Default("[]") List<Entry> alerts) {}

  private record Entry(
      Map<String, String> labels,
      @Default("{}") Map<String, String> annotations,
      String state,
      Instant activeAt) {}

  private PrometheusAlerts() {}

  static Found<List<Alerts.Alert>> active(Prometheus prometheus) {
    Found<Active> found =
        Prometheus.ENVELOPE.one(prometheus.http().get("/api/v1/alerts"), Active.class);
    return new Found<>(
        found.value().alerts().stream()
            .filter(entry -> !entry.state().equals("inactive"))
            .map(entry -> alert(entry, prometheus.cleaner()))
            .toList(),
        found.coverage());
  }

  private static Alerts.Alert alert(Entry entry, Cleaner cleaner) {
    Map<String, String> annotations = new LinkedHashMap<>(entry.annotations());
    annotations.replaceAll(cleaner::clean);
    return new Alerts.Alert(
        entry.labels(),
        annotations,
        entry.state().equals("pending") ? Alerts.State.PENDING : Alerts.State.FIRING,
        entry.activeAt());
  }

  static Found<List<Alerts.Episode>> history(Prometheus prometheus, Window asked) {
    Duration step = Steps.fitting(asked, null, MOST_POINTS);
    // The last step falls on the window's end, which tells an open episode from one that just
    // closed.
    Instant end = asked.end().truncatedTo(ChronoUnit.MILLIS);
    Window window = Window.ending(end, step.multipliedBy(Steps.points(asked, step) - 1));
    // The second half finds an episode that began and ended between two steps.
    String firing = "ALERTS{alertstate=\"firing\"}";
    String query =
        "max without (alertstate) ("
            + firing
            + " or 0 * max_over_time("
            + firing
            + "["
            + Durations.format(step)
            + "]))";
    List<Alerts.Episode> episodes = new ArrayList<>();
    Coverage coverage =
        prometheus.series(query, window, step, series -> episodes(series, end, step, episodes));
    return new Found<>(episodes, coverage.and(Uptime.during(prometheus, asked)));
  }

  /** A value of 1 is firing at that step; 0 is having fired since the step before, and ended. */
  private static void episodes(
      Series series, Instant end, Duration step, List<Alerts.Episode> episodes) {
    int start = 0;
    for (int i = 0; i < series.size(); i++) {
      boolean ended = series.value(i) == 0;
      if (ended
          || i + 1 == series.size()
          || series.millis(i + 1) - series.millis(i) > step.toMillis()) {
        Instant last = series.time(i);
        episodes.add(
            new Alerts.Episode(
                series.labels(),
                series.time(start),
                ended ? last : last.isBefore(end) ? last.plus(step) : null));
        start = i + 1;
      }
    }
  }
}
