package dev.signalbox.toolkit.series;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Series;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Presence;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Words a ranking in under 4 KiB: a line a series, and samples of the first few. */
final class Summary {
  /** Numbers take about a token for two bytes, so this is within 2,000 tokens. */
  private static final int BUDGET = 3600;

  private static final int SAMPLED_SERIES = 3;
  private static final int SAMPLES = 26;
  private static final int LABEL_END = 80;

  private final Ranking ranking;
  private final Map<String, String> shared;
  private final boolean days;

  Summary(Ranking ranking, Window window, Map<String, String> shared) {
    this.ranking = ranking;
    this.shared = shared;
    days = window.length().toHours() >= 24;
  }

  Text text(String first) {
    String found =
        ranking.unusual() > 0
            ? ranking.unusual() + " with unusual values"
            : ranking.varied() > 0
                ? "No sharp change"
                : ranking.valueless() == ranking.total()
                    ? "Nothing to compare"
                    : "No values stand out";
    String heading =
        first
            + " "
            + found
            + count(ranking.varied(), "varied widely")
            + count(ranking.valueless(), "with no finite value")
            + count(ranking.stopped(), "stopped early")
            + ". Most unusual first; values rounded, times UTC. detail \"points\" gives every point."
            + (shared.isEmpty() ? "" : "\nShared by all: " + labels(shared));
    List<String> rows = new ArrayList<>();
    int size = heading.getBytes(UTF_8).length;
    for (Ranking.Entry entry : ranking.best()) {
      boolean sampled =
          rows.isEmpty()
              || (rows.size() < SAMPLED_SERIES
                  && (ranking.weight(entry) > 0 || ranking.total() <= SAMPLED_SERIES));
      String row =
          line(entry)
              + (sampled
                  ? samples(entry, rows.isEmpty() && ranking.total() == 1 ? 3 * SAMPLES : SAMPLES)
                  : "");
      size += row.getBytes(UTF_8).length + 1;
      if (size > BUDGET && !rows.isEmpty()) {
        break;
      }
      rows.add(row);
    }
    return Text.rows(heading, rows, "series")
        .outOf(
            ranking.total(),
            "They are less unusual than these; aggregate or add matchers to see them.");
  }

  private static String count(long series, String what) {
    return series == 0 ? "" : "; " + series + " " + what;
  }

  /**
   * A long value, such as a whole SQL statement, keeps both its ends: either may tell series apart.
   */
  private static String labels(Map<String, String> labels) {
    Map<String, String> brief = new HashMap<>(labels);
    brief.replaceAll(
        (_, value) ->
            value.codePointCount(0, value.length()) <= 2 * LABEL_END
                ? value
                : Text.shorten(value, LABEL_END)
                    + value.substring(value.offsetByCodePoints(value.length(), -LABEL_END)));
    return Labels.format(brief);
  }

  private String line(Ranking.Entry entry) {
    Series series = entry.series();
    String labels = labels(Labels.without(series.labels(), shared.keySet()));
    int low = -1;
    int high = -1;
    int odd = 0;
    for (int i = 0; i < series.size(); i++) {
      odd += Double.isFinite(series.value(i)) ? 0 : 1;
      if (!Double.isNaN(series.value(i))) {
        low = low < 0 || series.value(i) < series.value(low) ? i : low;
        high = high < 0 || series.value(i) > series.value(high) ? i : high;
      }
    }
    if (low < 0) {
      return labels + " no values but NaN";
    }
    String values =
        series.value(low) == series.value(high)
            ? "constant " + Numbers.brief(series.value(low))
            : "usual "
                + Numbers.brief(usual(entry), entry.swing())
                + ", min "
                + at(entry, low)
                + ", max "
                + at(entry, high)
                + ", last "
                + Numbers.brief(series.value(series.size() - 1), entry.swing());
    return labels
        + " "
        + events(entry)
        + values
        + gaps(entry.presence())
        + (odd == 0 ? "" : ", " + odd + " not finite");
  }

  private static double usual(Ranking.Entry entry) {
    if (entry.change().isUnusual()) {
      return entry.change().usual();
    }
    Series series = entry.series();
    double[] sorted =
        IntStream.range(0, series.size())
            .mapToDouble(series::value)
            .filter(value -> !Double.isNaN(value))
            .sorted()
            .toArray();
    return sorted[(sorted.length - 1) / 2];
  }

  private String events(Ranking.Entry entry) {
    Change change = entry.change();
    Presence presence = entry.presence();
    String moved =
        switch (change.kind()) {
          case NONE -> ranking.isVaried(entry) ? "VARIED; " : "";
          case SPIKE, DIP ->
              change.kind()
                  + " to "
                  + Numbers.brief(change.level(), entry.swing())
                  + " at "
                  + change.peak()
                  + ", from "
                  + time(change.onset())
                  + "; ";
          case RISE, DROP ->
              change.kind()
                  + " from "
                  + Numbers.brief(change.usual(), entry.swing())
                  + " to "
                  + Numbers.brief(change.level(), entry.swing())
                  + " at "
                  + change.onset()
                  + "; ";
        };
    double last = entry.series().value(entry.series().size() - 1);
    String end = Double.isFinite(last) ? "STOPPED" : Numbers.brief(last);
    return (presence.stopped() == null ? "" : end + " after " + presence.stopped() + "; ")
        + moved
        + (presence.appeared() == null ? "" : "starts " + time(presence.appeared()) + "; ");
  }

  private String gaps(Presence presence) {
    Window longest = presence.longestGap();
    if (longest == null) {
      return "";
    }
    return (presence.gaps() == 1 ? ", gap " : ", " + presence.gaps() + " gaps, the longest ")
        + time(longest.start())
        + " to "
        + time(longest.end());
  }

  private String samples(Ranking.Entry entry, int most) {
    Series series = entry.series();
    return Arrays.stream(Thinning.indices(series, most))
        .mapToObj(i -> time(series.time(i)) + "=" + Numbers.brief(series.value(i), entry.swing()))
        .collect(joining(" ", "\n  samples: ", ""));
  }

  private String at(Ranking.Entry entry, int index) {
    Series series = entry.series();
    return Numbers.brief(series.value(index), entry.swing()) + " at " + time(series.time(index));
  }

  private String time(Instant time) {
    OffsetDateTime utc = time.atOffset(ZoneOffset.UTC);
    return days ? utc.toLocalDateTime().toString() : utc.toLocalTime().toString();
  }
}
