package dev.signalbox.investigate.changed;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Presence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one source's series showed together: whose could be compared, and whose vanished or
 * appeared.
 */
final class Roll {
  /** An absence that a restart does not explain. */
  private static final Duration LONG = Duration.ofMinutes(3);

  /** The share of its series without which a suspect counts as gone. */
  private static final double MOST = 0.4;

  /**
   * One series' attendance.
   *
   * @param compared whether it has samples on both sides of the window's start
   * @param steady whether it had nearly every sample, so that its absence means something
   */
  record Entry(
      String suspect, Instant first, boolean compared, boolean steady, @Nullable Turn turn) {
    static Entry of(String suspect, Metrics.Signal signal, Question question) {
      Series series = signal.series();
      Presence presence = Presence.of(series, question.span(), question.step());
      Instant split = question.split();
      boolean compared =
          series.size() > 3
              && !series.time(2).isAfter(split)
              && series.time(series.size() - 1).isAfter(split);
      // A ratio or a mean has no value whenever there is no traffic.
      boolean steady =
          presence.regular()
              && (signal.measure() == Metrics.Measure.LEVEL
                  || signal.measure() == Metrics.Measure.RATE);
      Instant stopped = presence.stopped();
      Instant appeared = presence.appeared();
      Window gap = presence.longestGap();
      Turn turn = null;
      if (stopped != null && !stopped.isAfter(split)) {
        steady = false;
      } else if (stopped != null
          && isLong(new Window(lastFresh(signal, stopped), question.window().end()))) {
        turn = new Turn(true, lastFresh(signal, stopped), null, signal.metric(), signal.query());
      } else if (gap != null && gap.end().isAfter(split) && isLong(gap)) {
        turn =
            new Turn(
                true, lastFresh(signal, gap.start()), gap.end(), signal.metric(), signal.query());
      } else if (appeared != null && appeared.isAfter(split)) {
        turn = new Turn(false, appeared, null, signal.metric(), signal.query());
      }
      return new Entry(
          suspect,
          series.size() == 0 ? question.window().end() : series.time(0),
          compared,
          steady,
          steady ? turn : null);
    }
  }

  record Turn(boolean gone, Instant onset, @Nullable Instant end, String metric, String query) {}

  private final String source;
  private final Question question;
  private final Board board;
  private final Map<String, Integer> steady = new HashMap<>();
  private final Map<String, List<Turn>> gone = new HashMap<>();
  private final Map<String, List<Turn>> come = new HashMap<>();
  private long series;
  private final Set<String> compared = new HashSet<>();
  private final List<Clue> clues = new ArrayList<>();
  private Instant first = Instant.MAX;

  Roll(String source, Question question, Board board) {
    this.source = source;
    this.question = question;
    this.board = board;
  }

  synchronized long series() {
    return series;
  }

  /** The question to ask instead, if there are series but none reaches back into the baseline. */
  synchronized Optional<Question> instead() {
    return compared.isEmpty()
            && series > 0
            && first.plus(question.step().multipliedBy(2)).isAfter(question.split())
        ? question.from(first)
        : Optional.empty();
  }

  synchronized void add(List<Entry> entries, List<Clue> found) {
    clues.addAll(found);
    for (Entry entry : entries) {
      series++;
      first = entry.first().isBefore(first) ? entry.first() : first;
      if (entry.compared()) {
        compared.add(entry.suspect());
      }
      if (entry.steady()) {
        steady.merge(entry.suspect(), 1, Integer::sum);
      }
      Turn turn = entry.turn();
      if (turn != null) {
        (turn.gone() ? gone : come)
            .computeIfAbsent(entry.suspect(), _ -> new ArrayList<>())
            .add(turn);
      }
    }
  }

  /** Posts the clues. If all was read, and still nothing could be compared, it says so. */
  synchronized void close(boolean whole) {
    board.examined(series, 0);
    if (compared.isEmpty()) {
      if (whole) {
        board.missed(
            source,
            Coverage.Gap.PARTIAL,
            series == 0
                ? "no series was found from "
                    + question.span()
                    + ". Check the window and match; a source that cannot list its metrics needs configured queries."
                : "no series has samples in both the baseline and the window, so none was compared.");
      }
      return;
    }
    // A newcomer's failure counters rise from nothing too.
    clues.stream().filter(clue -> compared.contains(clue.suspect())).forEach(board::add);
    List<String> lost =
        gone.keySet().stream().filter(suspect -> share(suspect, gone) >= MOST).toList();
    if (lost.size() >= 3 && lost.size() >= 0.8 * steady.size()) {
      Instant since =
          lost.stream()
              .map(suspect -> first(gone.getOrDefault(suspect, List.of())).onset())
              .min(Instant::compareTo)
              .orElseThrow();
      board.missed(
          source,
          Coverage.Gap.PARTIAL,
          "nearly all series break off at " + since + ", so collection itself may have failed.");
    } else {
      gone.forEach(
          (suspect, turns) ->
              post(
                  suspect,
                  turns,
                  share(suspect, gone) >= MOST
                      ? 1.4 * Weights.MOST
                      : 0.5 + 2 * share(suspect, gone)));
    }
    come.forEach(
        (suspect, turns) -> post(suspect, turns, share(suspect, come) >= 0.9 ? Clue.NOTABLE : 0.3));
  }

  private double share(String suspect, Map<String, List<Turn>> turns) {
    return turns.getOrDefault(suspect, List.of()).size() / (double) steady.getOrDefault(suspect, 1);
  }

  private void post(String suspect, List<Turn> turns, double weight) {
    Turn turn = first(turns);
    String verb = turn.gone() ? "vanished" : "appeared";
    String summary =
        turns.size()
            + " of its "
            + steady.get(suspect)
            + " series "
            + verb
            + ", such as "
            + turn.metric()
            + ","
            + Clue.during(turn.onset(), turn.end());
    board.add(
        new Clue(
            suspect,
            turn.gone() ? Role.HEALTH : Role.OTHER,
            verb,
            weight,
            weight,
            turn.onset(),
            turn.end(),
            "",
            new Clue.Evidence(source, Clue.Kind.METRIC, summary, turn.query())));
  }

  private static Turn first(List<Turn> turns) {
    return Collections.min(turns, Comparator.comparing(Turn::onset).thenComparing(Turn::query));
  }

  private static boolean isLong(Window absence) {
    return absence.length().compareTo(LONG) >= 0;
  }

  /**
   * When a series that was last seen at some time really stopped. A backend repeats the last sample
   * for up to five minutes, and a rate outlives it for part of its range.
   */
  private static Instant lastFresh(Metrics.Signal signal, Instant seen) {
    if (signal.measure() == Metrics.Measure.RATE) {
      return seen.minusSeconds(45);
    }
    Series series = signal.series();
    int last = series.size() - 1;
    while (series.time(last).isAfter(seen)) {
      last--;
    }
    int fresh = last;
    while (fresh > 0 && series.value(fresh - 1) == series.value(last)) {
      fresh--;
    }
    return series.millis(last) - series.millis(fresh) <= 330_000 ? series.time(fresh) : seen;
  }
}
