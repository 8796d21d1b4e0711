package dev.signalbox.toolkit.series;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The text answer to a range query: every point if they are few, and else a ranked summary. */
public final class RangeReport {
  /** How a range is shown. */
  public enum Detail {
    SUMMARY,
    POINTS
  }

  /** The most points a series of a range answer may have. */
  public static final int MOST_POINTS = 1500;

  private static final int FEW_BYTES = 4096 + 600;
  private static final int RANKED = 60;

  private final Window window;
  private final Duration step;
  private final Detail detail;
  private final PointList points;
  private final Ranking ranking;
  private final Map<String, String> shared = new TreeMap<>();
  private Coverage coverage;
  private long total;
  private boolean histograms;

  /** Settles the window and the step, which the caller then sends upstream. */
  public RangeReport(
      String query, Window asked, @Nullable Duration askedStep, Detail detail, int budget) {
    this(
        query,
        Steps.onSeconds(asked),
        askedStep,
        Steps.fitting(Steps.onSeconds(asked), askedStep, MOST_POINTS),
        detail,
        budget);
  }

  /** For a backend with a grid of its own, whose window and step the caller has settled. */
  public RangeReport(
      String query,
      Window window,
      @Nullable Duration askedStep,
      Duration step,
      Detail detail,
      int budget) {
    this.window = window;
    this.step = step;
    this.detail = detail;
    // The notes share the budget.
    points =
        new PointList(detail == Detail.POINTS ? budget - budget / 32 : Math.min(budget, FEW_BYTES));
    ranking = new Ranking(window, step, RANKED);
    coverage =
        askedStep == null || askedStep.equals(step)
            ? Coverage.COMPLETE
            : Coverage.COMPLETE.note(
                "The step was widened from "
                    + Durations.format(askedStep)
                    + " to "
                    + Durations.format(step)
                    + ", to keep within "
                    + MOST_POINTS
                    + " points a series. Shorten the window for a finer one.");
    coverage = coverage.and(Steps.blindSpots(query, step));
  }

  public Window window() {
    return window;
  }

  public Duration step() {
    return step;
  }

  /** How many values' own texts the reader should keep. */
  public int texts() {
    return points.capacity();
  }

  public boolean isEmpty() {
    return total == 0;
  }

  public void add(Sampled sampled) {
    if (total++ == 0) {
      shared.putAll(sampled.series().labels());
    }
    Labels.keepShared(shared, sampled.series().labels());
    histograms |= sampled.histogram();
    points.add(sampled);
    if (detail == Detail.SUMMARY) {
      ranking.add(sampled.series());
    }
  }

  public Answer<Text> answer() {
    String span = window + ", step " + Durations.format(step);
    if (total == 0) {
      return Answer.text("No series matched from " + span + ".").with(coverage);
    }
    String heading = total + " series from " + span + ".";
    if (detail == Detail.POINTS || points.isWhole()) {
      return points.answer(heading, total).with(coverage);
    }
    Answer<Text> summary =
        Answer.of(new Summary(ranking, window, total == 1 ? Map.of() : shared).text(heading))
            .with(coverage);
    return histograms
        ? summary.note(
            "Native histograms are summarised by their count of observations. Use histogram_quantile() or histogram_avg() for their values.")
        : summary;
  }
}
