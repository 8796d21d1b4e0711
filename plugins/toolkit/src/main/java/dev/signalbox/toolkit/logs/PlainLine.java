package dev.signalbox.toolkit.logs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the level of a plain line, and drops the heading of time, host and thread that loggers put
 * before the message.
 */
final class PlainLine {
  private static final int LONGEST_HEADING = 200;
  private static final Pattern KLOG = Pattern.compile("[IWEF]\\d{4} [\\d:.]++ ++\\d++ \\S+?] ");
  private static final Pattern SYSLOG =
      Pattern.compile(
          "(?:<\\d{1,3}>)?(?:[A-Z][a-z]{2} [ \\d]?\\d [\\d:.]{8,15}+ [\\w.@/-]++ |\\d{4}-[\\d-]{5}T[\\d:.+Z-]++ [\\w.-]++ (?=[\\w./()-]++\\[\\d++]: ))");
  private static final Pattern TIME =
      Pattern.compile(
          "\\[?(?:\\d{2,4}[-/.]\\d\\d[-/.]\\d{2,4}[T ])?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?(?:Z| ?[+-]\\d\\d:?\\d\\d| UTC)?]?,?[ \\t|]++(?:std(?:out|err) [FP] )?");
  private static final Pattern BARE_LEVEL =
      Pattern.compile("(?i)(?:fatal|error|warn(?:ing)?|info|debug) ");
  private static final Pattern THREAD =
      Pattern.compile(
          "(?:\\d++ --- )?\\[(?![A-Z]++-?\\d{3})(?:[^\\[\\]]|\\[[^\\[\\]]{0,40}+]){0,100}+] ++(?:- )?(?=\\S)");

  private static final Pattern COLLECTOR =
      Pattern.compile(
          "\\d{4}-[\\d-]{5}T[\\d:.+Z-]++ (?:std(?:out|err) [FP] )?|[A-Z][a-z]{2} [ \\d]\\d [\\d:]{8} \\S++ \\S+?: |[\\w.-]++ ++\\| ");

  private PlainLine() {}

  /**
   * The line without what Kubernetes, syslog or Compose put before every line, even of a stack
   * trace.
   */
  static String asWritten(String line) {
    if (!mayHaveCollector(line)) {
      return line;
    }
    Matcher collector = COLLECTOR.matcher(line);
    return collector.lookingAt() ? line.substring(collector.end()) : line;
  }

  /** Spares most lines the patterns, which cost more than the rest of the reading. */
  private static boolean mayHaveCollector(String line) {
    return line.startsWith("T", 10)
        || (line.startsWith(":", 9) && line.startsWith(" ", 3))
        || line.startsWith("<")
        || line.contains(" | ");
  }

  static Entry read(String line) {
    if (line.length() > 5
        && line.charAt(5) == ' '
        && line.charAt(0) >= 'E'
        && after(KLOG, line, 0) > 0) {
      return new Entry(
          Levels.normalise(line.substring(0, 1)), line.substring(after(KLOG, line, 0)));
    }
    int start = mayHaveCollector(line) ? after(SYSLOG, line, 0) : 0;
    if (start == 0 || isLevelAt(line, line.lastIndexOf(' ', start - 2) + 1, start - 1)) {
      start = after(TIME, line, 0);
    }
    int brackets = 0;
    int prose = 0;
    boolean timed = start > 0;
    boolean words = false;
    int limit = Math.min(line.length(), LONGEST_HEADING);
    for (int at = start; at < limit && prose < 2; ) {
      char c = line.charAt(at);
      if (!Tokens.isLetterOrDigit(c)) {
        brackets += c == '[' || c == '(' ? 1 : brackets > 0 && (c == ']' || c == ')') ? -1 : 0;
        at++;
        continue;
      }
      int end = endOfWord(line, at);
      // Monolog writes "production.ERROR:".
      at = line.startsWith(": ", end) ? Math.max(at, line.lastIndexOf('.', end - 2) + 1) : at;
      boolean letter =
          end == at + 1
              && timed
              && brackets == 0
              && !words
              && c >= 'A'
              && c <= 'Z'
              && (line.startsWith(" ", end) || line.startsWith("/", end));
      if (letter
          ? !Levels.normalise(line.substring(at, end)).isEmpty()
          : isLevelAt(line, at, end)) {
        return new Entry(
            Levels.normalise(line.substring(at, end)),
            prose == 0 ? message(line, start, at, end, timed) : line.substring(start));
      }
      boolean number = Character.isDigit(c);
      timed |= number && (end - at >= 6 || line.startsWith(":", end));
      words |= !number;
      prose += brackets == 0 && isProse(line, at, end) ? 1 : 0;
      at = end;
    }
    // "Error connecting" after a time is both the level and the message.
    return new Entry(
        start == 0 ? "" : Levels.normalise(line.substring(start, after(BARE_LEVEL, line, start))),
        line.substring(start));
  }

  /** What follows the level and the thread, unless the level is part of the message. */
  private static String message(String line, int start, int level, int end, boolean timed) {
    if (!timed && level > 1) {
      return line.substring(start);
    }
    int at = end;
    while (at < line.length()
        && " \t]):|-/".indexOf(line.charAt(at)) >= 0
        && !(line.charAt(at) == '/' && at > end)) {
      at++;
    }
    if (at == line.length() || (!timed && Character.isDigit(line.charAt(at)))) {
      return line.substring(start);
    }
    return line.substring(timed ? after(THREAD, line, at) : at);
  }

  /**
   * A level's name is in capitals, or else is set apart as in {@code [error]} and {@code error:}.
   */
  private static boolean isLevelAt(String line, int start, int end) {
    if (end - start < 3 || end - start > 11 || !Character.isLetter(line.charAt(start))) {
      return false;
    }
    char before = start == 0 ? ' ' : line.charAt(start - 1);
    char after = end == line.length() ? ' ' : line.charAt(end);
    boolean apart =
        after == ']'
            || after == '\t'
            || after == '|'
            || (after == ':' && before == ' ' && !followsProse(line, start));
    boolean capitals =
        Character.isUpperCase(line.charAt(end - 1))
            && after != '='
            && before != '/'
            && before != '"'
            && before != '\'';
    return (apart || capitals)
        && (before != '=' || line.startsWith("level=", start - 6))
        && !Levels.normalise(line.substring(start, end)).isEmpty();
  }

  private static boolean followsProse(String line, int at) {
    return at > 1 && Character.isLetter(line.charAt(at - 2)) && line.charAt(at - 2) != 'Z';
  }

  /** Whether this is a word of a sentence, rather than a name, a number or a date. */
  private static boolean isProse(String line, int start, int end) {
    for (int i = start; i < end; i++) {
      if (!Character.isLetter(line.charAt(i))) {
        return false;
      }
    }
    return !Character.isUpperCase(line.charAt(end - 1))
        && line.startsWith(" ", end)
        && !Words.isCalendar(line.substring(start, end));
  }

  private static int endOfWord(String line, int start) {
    int end = start;
    while (end < line.length()
        && (Tokens.isLetterOrDigit(line.charAt(end)) || "._-".indexOf(line.charAt(end)) >= 0)) {
      end++;
    }
    return end;
  }

  /** The end of what the pattern matches at an index; the index itself if it does not. */
  private static int after(Pattern pattern, String line, int at) {
    Matcher matcher = pattern.matcher(line).region(at, line.length());
    return matcher.lookingAt() && matcher.end() < line.length() ? matcher.end() : at;
  }
}
