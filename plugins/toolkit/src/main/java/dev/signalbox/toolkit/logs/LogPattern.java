package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Logs;
import dev.signalbox.api.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * The entries that share a template. A stack trace is one entry, however many lines it came as.
 *
 * @param level as {@link Levels} names it
 * @param example the latest entry's message, shortened
 */
public record LogPattern(
    String template,
    long count,
    String level,
    Instant firstSeen,
    Instant lastSeen,
    String example) {
  /** A pattern and the first line of each of its entries, oldest first. */
  public record Lines(LogPattern pattern, List<Logs.Line> lines) {}

  private record Read(Entry entry, Logs.Line line) {}

  private static final int ROUTINE_LENGTH = 160;
  private static final int URGENT_LENGTH = 400;

  /** The lines of one stack trace are written at once; a longer pause is a hole in a sample. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** The patterns of some lines, by {@link Urgency} and then the commonest first. */
  public static List<LogPattern> of(Collection<Logs.Line> lines) {
    return withLines(lines).stream().map(Lines::pattern).toList();
  }

  /** As {@link #of}, with each pattern's lines, for counting by period or service. */
  public static List<Lines> withLines(Collection<Logs.Line> lines) {
    Miner<List<Read>> miner = Miner.listing();
    Folder<Logs.Line> folder =
        new Folder<>((entry, folded) -> miner.add(entry).add(new Read(entry, folded.getFirst())));
    Logs.Line previous = null;
    for (Logs.Line line :
        lines.stream()
            .sorted(Comparator.comparing(Logs.Line::service).thenComparing(Logs.Line::time))
            .toList()) {
      if (previous != null
          && (!previous.service().equals(line.service())
              || line.time().isAfter(previous.time().plus(PAUSE)))) {
        folder.flush();
      }
      folder.add(line.message(), line.level(), line);
      previous = line;
    }
    folder.flush();
    return Urgency.rank(miner.groups()).stream().map(LogPattern::describe).toList();
  }

  private static Lines describe(Miner.Group<List<Read>> group) {
    List<Read> reads =
        group.tally().stream().sorted(Comparator.comparing(read -> read.line().time())).toList();
    Entry last = reads.getLast().entry();
    int length = last.isError() ? URGENT_LENGTH : ROUTINE_LENGTH;
    return new Lines(
        new LogPattern(
            shorten(group.template(), length),
            group.count(),
            last.level(),
            reads.getFirst().line().time(),
            reads.getLast().line().time(),
            shorten(last.message(), length)),
        reads.stream().map(Read::line).toList());
  }

  /** Cuts the middle, since the cause of an error is usually at its end. */
  private static String shorten(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int tail = text.length() - length / 3;
    return Text.shorten(text, length - length / 3)
        + text.substring(Character.isLowSurrogate(text.charAt(tail)) ? tail + 1 : tail);
  }

  /** Whether the level is ERROR or FATAL. */
  public boolean isError() {
    return Levels.isError(level);
  }
}
