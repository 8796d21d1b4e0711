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
import java.util.List;
import java.util.Map;

/** Words a ranking in about 5 KiB: a line a series, and samples of the first few. */
final class Summary {
  private static final int BUDGET = 4400;
  private static final int SAMPLED_SERIES = 3;
  private static final int SAMPLES = 26;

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
        ranking.unusual() == 0 ? "No values stand out" : ranking.unusual() + " with unusual values";
    String heading =
        first
            + " "
            + found
            + (ranking.stopped() == 0 ? "" : "; " + ranking.stopped() + " stopped early")
            + ". Most unusual first; values rounded, times UTC. detail \"points\" gives every point."
            + (shared.isEmpty() ? "" : "\nShared by all: " + Labels.format(shared));
    List<String> rows = new ArrayList<>();
    int size = heading.length();
    for (Ranking.Entry entry : ranking.best()) {
      boolean sampled =
          rows.isEmpty()
              || (rows.size() < SAMPLED_SERIES
                  && (ranking.weight(entry) > 0 || ranking.total() <= SAMPLED_SERIES));
      String row =
          line(entry)
              + (sampled
                  ? samples(
                      entry.series(),
                      rows.isEmpty() && ranking.total() == 1 ? 3 * SAMPLES : SAMPLES)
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

  private String line(Ranking.Entry entry) {
    Series series = entry.series();
    String labels = Labels.format(Labels.without(series.labels(), shared.keySet()));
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
                + Numbers.brief(entry.change().usual())
                + ", min "
                + at(series, low)
                + ", max "
                + at(series, high)
                + ", last "
                + Numbers.brief(series.value(series.size() - 1));
    return labels
        + " "
        + events(entry)
        + values
        + gaps(entry.presence())
        + (odd == 0 ? "" : ", " + odd + " not finite");
  }

  private String events(Ranking.Entry entry) {
    Change change = entry.change();
    Presence presence = entry.presence();
    String moved =
        switch (change.kind()) {
          case NONE -> "";
          case SPIKE, DIP ->
              change.kind()
                  + " to "
                  + Numbers.brief(change.level())
                  + " at "
                  + change.peak()
                  + ", from "
                  + time(change.onset())
                  + "; ";
          case RISE, DROP ->
              change.kind()
                  + " from "
                  + Numbers.brief(change.usual())
                  + " to "
                  + Numbers.brief(change.level())
                  + " at "
                  + change.onset()
                  + "; ";
        };
    return (presence.stopped() == null ? "" : "STOPPED after " + presence.stopped() + "; ")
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

  private String samples(Series series, int most) {
    return Arrays.stream(Thinning.indices(series, most))
        .mapToObj(i -> time(series.time(i)) + "=" + Numbers.brief(series.value(i)))
        .collect(joining(" ", "\n  samples: ", ""));
  }

  private String at(Series series, int index) {
    return Numbers.brief(series.value(index)) + " at " + time(series.time(index));
  }

  private String time(Instant time) {
    OffsetDateTime utc = time.atOffset(ZoneOffset.UTC);
    return days ? utc.toLocalDateTime().toString() : utc.toLocalTime().toString();
  }
}
