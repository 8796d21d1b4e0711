package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Logs;
import dev.signalbox.api.Text;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * The lines that share a template.
 *
 * @param level the worst among them, as {@link Levels} names it
 * @param example one line's message, shortened
 */
public record LogPattern(
    String template,
    long count,
    String level,
    Instant firstSeen,
    Instant lastSeen,
    String example) {
  /**
   * The patterns of some lines: FATAL first, then ERROR, WARN and the rest; the commonest first
   * within each.
   */
  public static List<LogPattern> of(Collection<Logs.Line> lines) {
    return grouped(lines).stream().map(Miner.Group::tally).map(Lines::pattern).toList();
  }

  /** A pattern and its lines. */
  public record Lines(LogPattern pattern, List<Logs.Line> lines) {}

  /** As {@link #of}, with each pattern's lines, for counting by period or service. */
  public static List<Lines> withLines(Collection<Logs.Line> lines) {
    return grouped(lines).stream().map(Miner.Group::tally).toList();
  }

  private static List<Miner.Group<Lines>> grouped(Collection<Logs.Line> lines) {
    return Miner.group(lines, line -> Entry.of(line).message()).stream()
        .map(
            group ->
                new Miner.Group<>(
                    group.template(),
                    group.count(),
                    new Lines(
                        new LogPattern(
                            group.template(),
                            group.count(),
                            group.tally().stream()
                                .map(line -> Entry.of(line).level())
                                .max(Comparator.comparingInt(Levels::rank))
                                .orElseThrow(),
                            group.tally().stream()
                                .map(Logs.Line::time)
                                .min(Instant::compareTo)
                                .orElseThrow(),
                            group.tally().stream()
                                .map(Logs.Line::time)
                                .max(Instant::compareTo)
                                .orElseThrow(),
                            Text.shorten(Entry.of(group.tally().getFirst()).message(), 300)),
                        group.tally())))
        .sorted(
            Comparator.comparingInt(
                group ->
                    -Math.max(Levels.rank("INFO"), Levels.rank(group.tally().pattern().level()))))
        .toList();
  }

  /** Whether the level is ERROR or FATAL. */
  public boolean isError() {
    return Levels.isError(level);
  }
}
