package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Logs;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.logs.Levels;
import dev.signalbox.toolkit.logs.Signature;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A trace as text for a prompt, within a number of characters, with a line that counts each cut.
 */
final class Transcript {
  /** No line is shorter, so no more than the limit over this can be shown. */
  private static final int SHORTEST_LINE = 34;

  /** What the two lines take that count the cuts around one that is shown. */
  private static final int TWO_CUTS = 160;

  private record Row(Instant time, String text) {}

  private Transcript() {}

  static int room(int limit) {
    return limit / SHORTEST_LINE + 1;
  }

  /** The lines of a trace, and among them those that other sources have of it. */
  static String of(String traceId, Excerpt<Document> trace, List<Logs.Line> others, int limit) {
    Excerpt<Logs.Line> merged =
        new Excerpt<>(
            room(limit),
            line -> Levels.isError(line.level()) ? Signature.of(line.message()) : null);
    List<Excerpt.Placed<Document>> held = trace.held();
    // Two sources may be fed by the same shipper, and keep times to different precisions.
    Set<String> known =
        others.isEmpty()
            ? Set.of()
            : held.stream()
                .map(placed -> identity(placed.line().time(), placed.line().message()))
                .collect(Collectors.toSet());
    Deque<Logs.Line> rest =
        new ArrayDeque<>(
            others.stream()
                .filter(line -> !known.contains(identity(line.time(), line.message())))
                .sorted(Comparator.comparing(Logs.Line::time))
                .toList());
    long next = 0;
    for (Excerpt.Placed<Document> placed : held) {
      Document document = placed.line();
      merged.skip(placed.position() - next);
      next = placed.position() + 1;
      while (!rest.isEmpty() && rest.getFirst().time().isBefore(document.time())) {
        merged.add(rest.removeFirst());
      }
      String level = document.writtenLevel().toUpperCase(Locale.ROOT);
      merged.add(
          new Logs.Line(
              document.time(),
              level.chars().anyMatch(Character::isLetter) ? level : document.level(),
              document.service(),
              document.message(),
              Map.of()));
    }
    merged.skip(trace.total() - next);
    rest.forEach(merged::add);
    return held.isEmpty() && others.isEmpty() ? none(traceId) : fit(merged, limit);
  }

  static String none(String traceId) {
    return "No logs found for trace_id: " + Text.oneLine(traceId);
  }

  static String fit(Excerpt<Logs.Line> trace, int limit) {
    List<Excerpt.Placed<Logs.Line>> held = trace.held();
    String whole = held.stream().map(placed -> format(placed.line())).collect(joining("\n"));
    if (held.size() == trace.total() && whole.length() <= limit) {
      return whole;
    }
    List<Excerpt.Placed<Logs.Line>> ranked = trace.ranked();
    int longest =
        Math.max(Math.max(limit / 4, limit / ranked.size() - 1), Math.min(400, limit - TWO_CUTS));
    TreeMap<Long, Row> shown = new TreeMap<>();
    Instant first = ranked.getFirst().line().time();
    int length = cut(first, trace.total()).length();
    for (Excerpt.Placed<Logs.Line> placed : ranked) {
      Row row = new Row(placed.line().time(), shorten(format(placed.line()), longest));
      Map.Entry<Long, Row> above = shown.lowerEntry(placed.position());
      long from = above == null ? 0 : above.getKey() + 1;
      long to = requireNonNullElse(shown.higherKey(placed.position()), trace.total());
      Instant time = above == null ? first : above.getValue().time;
      Instant opening = above == null ? row.time : time;
      // The cut that the line falls in gives way to the line and a cut on either side.
      int longer =
          length
              - cut(time, to - from).length()
              + cut(opening, placed.position() - from).length()
              + row.text.length()
              + 1
              + cut(row.time, to - placed.position() - 1).length();
      if (longer - 1 <= limit) {
        shown.put(placed.position(), row);
        length = longer;
        first = above == null ? row.time : first;
      }
    }
    StringBuilder text = new StringBuilder();
    long next = 0;
    Instant time = first;
    for (Map.Entry<Long, Row> entry : shown.entrySet()) {
      text.append(cut(time, entry.getKey() - next)).append(entry.getValue().text).append('\n');
      next = entry.getKey() + 1;
      time = entry.getValue().time;
    }
    return text.append(cut(time, trace.total() - next)).substring(0, length - 1);
  }

  private static String cut(Instant time, long lines) {
    return lines == 0
        ? ""
        : format(
                new Logs.Line(
                    time,
                    "INFO",
                    "signalbox",
                    lines + (lines == 1 ? " line" : " lines") + " omitted",
                    Map.of()))
            + "\n";
  }

  private static String shorten(String line, int longest) {
    if (line.length() <= longest) {
      return line;
    }
    String start = Text.shorten(line, Math.max(1, longest - 30));
    return start + " (" + (line.length() - start.length() + 1) + " more characters)";
  }

  private static String format(Logs.Line line) {
    String level = line.level().isEmpty() ? "-" : line.level();
    return Text.oneLine(
        "["
            + line.time()
            + "] ["
            + level
            + " ".repeat(Math.max(0, 5 - level.length()))
            + "] ["
            + (line.service().isEmpty() ? "-" : line.service())
            + "] "
            + line.message());
  }

  private static String identity(Instant time, String message) {
    return time.toEpochMilli() + message;
  }
}
