package dev.signalbox.investigate.changed;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Window;
import dev.signalbox.investigate.Match;
import dev.signalbox.toolkit.series.Labels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the readers of one call have found, and what they could not read. They write to it at once.
 */
final class Board {
  /** A call from one service to another, as a series' labels show it. */
  record Link(String caller, String callee) {}

  /**
   * The board when the reading has ended.
   *
   * @param names every suspect that was looked at
   * @param lines how many log lines were looked at
   * @param named whether anything had one of the labels that name suspects
   * @param unmet the matchers that held for nothing, as a mistyped one does
   */
  record Findings(
      List<Clue> clues,
      Set<String> names,
      Set<Link> links,
      long series,
      long lines,
      boolean named,
      List<Metrics.Matcher> unmet,
      List<String> unread,
      Coverage coverage) {}

  private final Call call;
  private final Match match;
  private final List<Metrics.Matcher> unmet;
  private final List<Clue> clues = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Set<Link> links = new HashSet<>();
  private final Set<String> unread = new TreeSet<>();
  private final Set<String> ungrouped = new TreeSet<>();
  private Coverage coverage = Coverage.COMPLETE;
  private long series;
  private long lines;
  private boolean named;
  private int planned;
  private int done;

  Board(Call call, Match match) {
    this.call = call;
    this.match = match;
    unmet = new ArrayList<>(match.matchers());
  }

  /**
   * Whether what has these labels is asked about. Sources label differently, so a label that is
   * absent rules nothing out; but neither does it show that the matcher is right.
   */
  synchronized boolean admits(Map<String, String> labels) {
    boolean admitted = match.admits(labels);
    if (admitted && !unmet.isEmpty()) {
      unmet.removeAll(match.metBy(labels));
    }
    return admitted;
  }

  /** Notes that a source, which applied the matchers itself, found something. */
  synchronized void matched() {
    unmet.clear();
  }

  synchronized void add(Clue clue) {
    if (clue.weight() >= Clue.NOTABLE / 5) {
      clues.add(clue);
    }
  }

  /**
   * Notes whose a series, line or alert is: the suspect that its labels name, or else its source.
   */
  synchronized String suspect(Optional<String> name, String source) {
    named |= name.isPresent();
    names.add(name.orElse(source));
    return name.orElse(source);
  }

  synchronized void link(String caller, String callee) {
    links.add(new Link(caller, callee));
  }

  synchronized void examined(long moreSeries, long moreLines) {
    series += moreSeries;
    lines += moreLines;
  }

  /** Takes in a source's own account of what it gave. */
  synchronized void covered(String source, Coverage read) {
    coverage = coverage.and(read);
    if (!read.isComplete()) {
      unread.add(source);
    }
  }

  void missed(String source, Coverage.Gap gap, String note) {
    covered(source, Coverage.lacking(gap, "Source " + Labels.quote(source) + ": " + note));
  }

  void failed(String source, String what, Failure failure) {
    if (failure.kind() == Failure.Kind.TIMEOUT) {
      missed(
          source,
          Coverage.Gap.DEADLINE,
          "time ran out before "
              + what
              + " could be read. Narrow with match, source or a shorter window.");
    } else {
      missed(
          source,
          Coverage.Gap.PARTIAL,
          what + " could not be read: [" + failure.kind() + "] " + failure.what());
    }
  }

  /** Says that a source's data begins too late, and what stood in for the baseline. */
  void young(String source, String what, Question asked) {
    missed(
        source,
        Coverage.Gap.PARTIAL,
        "it has no "
            + what
            + " in the baseline, so "
            + new Window(asked.span().start(), asked.split())
            + " was taken as normal.");
  }

  /** Notes that none of a source's surveyed series has the label that the caller chose. */
  synchronized void ungrouped(String source) {
    ungrouped.add(source);
  }

  synchronized void note(String note) {
    coverage = coverage.note(note);
  }

  synchronized void plan(int requests) {
    planned += requests;
  }

  synchronized void advance(String source) {
    call.progress(++done, planned, "Reading the metrics of " + source);
  }

  /** A copy, since a reader that ran out of time may still be writing. */
  synchronized Findings close() {
    // If nothing at all has the label, the argument is at fault rather than a source.
    if (named) {
      ungrouped.forEach(
          source ->
              missed(
                  source,
                  Coverage.Gap.PARTIAL,
                  "no series has the label in group_by, so each metric was read as one group, in which a fault can drown."));
    }
    return new Findings(
        List.copyOf(clues),
        Set.copyOf(names),
        Set.copyOf(links),
        series,
        lines,
        named,
        List.copyOf(unmet),
        List.copyOf(unread),
        coverage);
  }
}
