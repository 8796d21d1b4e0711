package dev.signalbox.digest.findings;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Series;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.Severity;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Changes;
import dev.signalbox.toolkit.change.Presence;
import dev.signalbox.toolkit.series.Expressions;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Numbers;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one configured query did in the period, against the period before. Series are judged as they
 * arrive.
 */
public final class MetricFindings {
  private static final int MOST_POINTS = 10_000;
  private static final Duration STEP = Duration.ofMinutes(1);
  private static final int SHOWN = 3;
  private static final int FEWEST_BEFORE = 3;

  /** The share by which a weekly mean must move. */
  private static final double TREND = 0.2;

  private record Level(String name, double mean, double before) {}

  private final Metrics.Query query;
  private final Scope scope;
  private final Duration step;
  private final Window window;
  private final List<Line> found = new ArrayList<>();
  private final List<Line> stopped = new ArrayList<>();
  private @Nullable Level highest;
  private int present;
  private int appeared;

  private MetricFindings(Metrics.Query query, Scope scope) {
    this.query = query;
    this.scope = scope;
    Duration range =
        Expressions.longestRange(query.query())
            .filter(own -> own.toSeconds() > 0 && own.compareTo(STEP) < 0)
            .orElse(STEP);
    step = Steps.fitting(scope.both(), range, MOST_POINTS);
    window =
        Window.ending(
            scope.period().end(), step.multipliedBy(Steps.points(scope.both(), step) - 1));
  }

  public static List<Line> read(Metrics source, Metrics.Query query, Scope scope) {
    MetricFindings findings = new MetricFindings(query, scope);
    Coverage coverage =
        source.series(query.query(), findings.window, findings.step, findings::judge);
    // A mean loses nothing by skipping stretches, but a search for spikes does.
    return findings.lines(
        scope.isTrends() ? coverage : coverage.and(Steps.blindSpots(query.query(), findings.step)));
  }

  private void judge(Series series) {
    Instant split = scope.period().start();
    DoubleSummaryStatistics before = new DoubleSummaryStatistics();
    DoubleSummaryStatistics during = new DoubleSummaryStatistics();
    for (int i = 0; i < series.size(); i++) {
      if (Double.isFinite(series.value(i))) {
        (series.millis(i) > split.toEpochMilli() || series.millis(i) >= window.end().toEpochMilli()
                ? during
                : before)
            .accept(series.value(i));
      }
    }
    Map<String, String> labels = Labels.without(series.labels(), Set.of(Labels.NAME));
    String name = query.name() + (labels.isEmpty() ? "" : Text.shorten(Labels.format(labels), 160));
    Presence presence = Presence.of(series, window, step);
    // The last report could not yet tell that a series had stopped in its final steps.
    if (presence.regular()
        && presence.stopped() != null
        && presence.stopped().isAfter(split.minus(step.multipliedBy(3)))) {
      stopped.add(
          Line.of(
              Line.Kind.METRIC,
              Severity.WARNING,
              0,
              name + " has had no data since " + scope.time(presence.stopped()) + "."));
    }
    if (during.getCount() == 0) {
      return;
    }
    present++;
    boolean comparable = before.getCount() >= FEWEST_BEFORE;
    if (highest == null || during.getAverage() > highest.mean()) {
      highest = new Level(name, during.getAverage(), comparable ? before.getAverage() : Double.NaN);
    }
    if (!comparable) {
      appeared++;
      found.add(
          Line.of(
              Line.Kind.METRIC,
              Severity.INFO,
              0,
              name
                  + " is new, with nothing to compare it to: mean "
                  + amount(during.getAverage())
                  + "."));
    } else if (scope.isTrends()) {
      trend(name, during.getAverage(), before.getAverage());
    } else {
      change(name, Changes.since(series, split));
      hole(name, series, presence);
    }
  }

  private void change(String name, Change change) {
    if (change.isUnusual()) {
      boolean lasts = change.kind() == Change.Kind.RISE || change.kind() == Change.Kind.DROP;
      String verb =
          change.level() > change.usual()
              ? (lasts ? " rose" : " spiked")
              : (lasts ? " dropped" : " dipped");
      found.add(
          Line.of(
              Line.Kind.METRIC,
              lasts ? Severity.WARNING : Severity.INFO,
              change.score(),
              name
                  + verb
                  + " to "
                  + amount(change.level())
                  + " at "
                  + scope.time(lasts ? change.onset() : change.peak())
                  + ", from a usual "
                  + amount(change.usual())
                  + "."));
    }
  }

  /** A hole in a series that is otherwise always there is time that nobody saw. */
  private void hole(String name, Series series, Presence presence) {
    Window longest = null;
    for (int i = 1; presence.regular() && i < series.size(); i++) {
      long apart = series.millis(i) - series.millis(i - 1);
      if (apart > 2 * step.toMillis()
          && series.time(i).isAfter(scope.period().start())
          && (longest == null || apart > longest.length().toMillis())) {
        longest = new Window(series.time(i - 1), series.time(i));
      }
    }
    if (longest != null) {
      found.add(
          Line.of(
              Line.Kind.METRIC,
              Severity.INFO,
              0,
              name
                  + " has no data from "
                  + scope.time(longest.start())
                  + " to "
                  + scope.time(longest.end())
                  + "."));
    }
  }

  private void trend(String name, double mean, double before) {
    double moved = Math.abs(mean - before);
    if (moved > 0 && moved >= TREND * Math.abs(before)) {
      found.add(
          Line.of(
              Line.Kind.METRIC,
              Severity.INFO,
              moved / Math.max(Math.abs(mean), Math.abs(before)),
              name
                  + " is "
                  + (mean > before ? "up" : "down")
                  + (before == 0 ? "" : " " + Math.round(100 * moved / Math.abs(before)) + "%")
                  + " on the week before: mean "
                  + amount(mean)
                  + ", from "
                  + amount(before)
                  + "."));
    }
  }

  private List<Line> lines(Coverage coverage) {
    // Where as many series came as went, they were most likely replaced, as pods are.
    Severity ofStopped = appeared >= stopped.size() ? Severity.INFO : Severity.WARNING;
    stopped.forEach(line -> found.add(Line.of(line.kind(), ofStopped, 0, line.text())));
    List<Line> lines = new ArrayList<>(Line.few(found, SHOWN, "findings of query " + query.name()));
    lines.addAll(Line.gaps("query " + query.name(), coverage));
    lines.add(
        highest == null
            ? Line.unread(
                Severity.INFO,
                "Query "
                    + query.name()
                    + " has no data in this period, so it shows nothing about health.")
            : Line.context(
                highest.name()
                    + ": mean "
                    + amount(highest.mean())
                    + (Double.isNaN(highest.before()) ? "" : ", before " + amount(highest.before()))
                    + (present > 1 ? " (highest of " + present + " series)." : ".")));
    return lines;
  }

  private String amount(double value) {
    if ("bytes".equals(query.unit()) && Math.abs(value) >= 1024) {
      int power = Math.min(5, Math.getExponent(value) / 10);
      return Numbers.brief(Math.scalb(value, -10 * power)) + " " + "KMGTP".charAt(power - 1) + "iB";
    }
    return Numbers.brief(value) + (query.unit() == null ? "" : " " + query.unit());
  }
}
