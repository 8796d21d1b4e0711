package dev.signalbox.toolkit.series;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Series;
import dev.signalbox.api.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Every point of as many whole series as fit. Half a series would read as one that stopped. */
public final class PointList {
  /** A reader need keep no more values' texts than this for each byte of budget. */
  private static final int SHORTEST_LINE = 24;

  private static final int RESERVED = 600;

  private final int budget;
  private final List<String> rows = new ArrayList<>();
  private Coverage coverage = Coverage.COMPLETE;
  private int size;

  private boolean full;

  public PointList(int budget) {
    this.budget = budget - RESERVED;
  }

  /** How many values' texts can be of use. */
  public int capacity() {
    return budget / SHORTEST_LINE + 1;
  }

  /** Whether every point so far is in the list. */
  public boolean isWhole() {
    return !full;
  }

  public void add(Sampled sampled) {

    if (full) {
      return;
    }
    int count = sampled.series().size();
    String row = count > capacity() || sampled.texts().size() < count ? null : row(sampled, count);
    if (row != null && size + bytes(row) <= budget) {
      rows.add(row);
      size += bytes(row) + 1;
      return;
    }
    full = true;
    if (rows.isEmpty()) {
      thin(sampled);
    }
  }

  public Answer<Text> answer(String heading, long total) {
    return Answer.of(
            Text.rows(heading, rows, "series")
                .outOf(total, "Aggregate, add matchers or shorten the window to see them."))
        .with(coverage);
  }

  /** Dropping the tail would answer for a narrower window than was asked about. */
  private void thin(Sampled sampled) {
    Series series = sampled.series();
    int most = Math.min(series.size(), capacity());
    String row = row(sampled, most);
    while (bytes(row) > budget && most > 4) {
      most = (int) Math.min(most - 1, Math.max(4, (long) most * budget / bytes(row)));
      row = row(sampled, most);
    }
    rows.add(row);
    int shown = Thinning.indices(series, most).length;
    if (shown < series.size()) {
      Duration apart =
          Duration.ofSeconds((series.millis(series.size() - 1) - series.millis(0)) / shown / 1000);
      coverage =
          Coverage.lacking(
              Coverage.Gap.SAMPLED,
              "The first series is thinned to "
                  + shown
                  + " of its "
                  + series.size()
                  + " points, about one every "
                  + Durations.format(apart)
                  + ", with the lowest and highest kept. Shorten the window to see every point.");
    }
  }

  private static String row(Sampled sampled, int most) {
    StringBuilder row = new StringBuilder(Labels.format(sampled.series().labels()));
    for (int i : Thinning.indices(sampled.series(), most)) {
      row.append("\n  ")
          .append(sampled.series().time(i))
          .append(' ')
          .append(sampled.texts().get(i));
    }
    return row.toString();
  }

  private static int bytes(String row) {
    return row.getBytes(UTF_8).length;
  }
}
