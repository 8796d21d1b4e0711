package dev.signalbox.digest.findings;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.toolkit.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One line of a report.
 *
 * @param weight orders lines of one kind and severity, the heaviest first
 * @param covers how many findings it stands for
 */
public record Line(Kind kind, Severity severity, double weight, int covers, String text) {
  /** In the order in which lines of one severity are shown. */
  public enum Kind {
    /** Something could not be read. */
    UNREAD,
    /** An episode is open. */
    UNRESOLVED,
    ALERT,
    METRIC,
    LOG,
    /** Background, which takes nothing from health. */
    CONTEXT
  }

  static final Comparator<Line> WORST_FIRST =
      Comparator.comparing(Line::severity)
          .thenComparing(Line::kind)
          .thenComparingDouble(line -> -line.weight());

  static Line of(Kind kind, Severity severity, double weight, String text) {
    return new Line(kind, severity, weight, 1, text);
  }

  static Line context(String text) {
    return of(Kind.CONTEXT, Severity.INFO, 0, text);
  }

  static Line unread(Severity severity, String text) {
    return of(Kind.UNREAD, severity, 0, text);
  }

  /** That a part of the source could not be read at all. */
  public static Line failed(String part, Failure failure) {
    return unread(Severity.WARNING, "Could not read " + part + ": " + failure.what());
  }

  /** That a part was not read in full, if so. */
  public static List<Line> gaps(String part, Coverage coverage) {
    return coverage.isComplete()
        ? List.of()
        : List.of(
            unread(
                coverage.gaps().equals(List.of(Coverage.Gap.SAMPLED))
                    ? Severity.INFO
                    : Severity.WARNING,
                "Read only part of " + part + ": " + String.join(" ", coverage.notes())));
  }

  /** The worst few, and one line that counts the others. */
  static List<Line> few(List<Line> lines, int most, String noun) {
    List<Line> sorted = lines.stream().sorted(WORST_FIRST).toList();
    if (sorted.size() <= most + 1) {
      return sorted;
    }
    Line next = sorted.get(most);
    int others = sorted.size() - most;
    return Stream.concat(
            sorted.stream().limit(most),
            Stream.of(
                new Line(
                    next.kind(),
                    next.severity(),
                    -1,
                    others,
                    "And " + others + " more " + noun + ".")))
        .toList();
  }
}
