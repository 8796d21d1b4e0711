package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Logs;
import dev.signalbox.api.Text;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a log line says, whether it is plain text, JSON or logfmt.
 *
 * @param level as {@link Levels} names it; empty if the line does not say
 * @param message without the line's time and level. Of a structured line it is the message and
 *     error fields, and of a stack trace its first line and exceptions, a line each
 */
public record Entry(String level, String message) {
  private static final int LONGEST_MESSAGE = 8192;
  private static final int LONGEST_PREFIX = 100;

  /** A container's runtime may wrap a structured line in one of its own. */
  private static final int WRAPPINGS = 2;

  private static final Pattern COLOUR = Pattern.compile("\\x1b\\[[0-?]*+[ -/]*+[@-~]");

  /** Reads one line, which may hold a stack trace or colours. */
  public static Entry parse(String line) {
    Entry entry = parse(line, WRAPPINGS);
    return new Entry(entry.level(), Text.shorten(visible(entry.message()), LONGEST_MESSAGE));
  }

  /** Reads a source's line. The source's level counts where it gave one. */
  public static Entry of(Logs.Line line) {
    return parse(line.message()).at(line.level());
  }

  /** Whether the level is ERROR or FATAL. */
  public boolean isError() {
    return Levels.isError(level);
  }

  Entry at(String given) {
    String known = Levels.normalise(given);
    return known.isEmpty() ? this : new Entry(known, message);
  }

  private static Entry parse(String line, int wrappings) {
    String text = visible(line).strip();
    Map<String, String> fields = wrappings == 0 ? Map.of() : fields(text);
    if (!fields.isEmpty()) {
      return StructuredLine.read(fields, inner -> parse(inner, wrappings - 1));
    }
    return StackTraces.isFrame(text) || StackTraces.isException(text) || StackTraces.isTrace(text)
        ? ofTrace(text)
        : PlainLine.read(text);
  }

  /** A trace is an error unless its first line says otherwise. */
  static Entry ofTrace(String trace) {
    Entry entry = PlainLine.read(visible(StackTraces.summary(trace)));
    return entry.level().isEmpty() && !entry.message().equals(StackTraces.FRAMES)
        ? entry.at("ERROR")
        : entry;
  }

  private static Map<String, String> fields(String text) {
    if (text.startsWith("{")) {
      return Fields.ofJson(text, 0);
    }
    int brace = text.endsWith("}") ? text.indexOf("{\"") : -1;
    if (brace > 0 && brace < LONGEST_PREFIX) {
      Map<String, String> fields = Fields.ofJson(text, brace);
      if (StructuredLine.isEntry(fields)
          && PlainLine.read(text.substring(0, brace)).level().isEmpty()) {
        return fields;
      }
    }
    Map<String, String> pairs = Fields.ofLogfmt(text);
    int level =
        pairs.isEmpty() ? text.indexOf(" level=", 0, Math.min(text.length(), LONGEST_PREFIX)) : -1;
    if (level > 0 && text.contains(" msg=")) {
      pairs = Fields.ofLogfmt(text.substring(level));
    }
    return pairs.size() > 1 ? pairs : Map.of();
  }

  /**
   * The text without colours and other things unseen, and with plain spaces. A source's cleaner is
   * not enough: an escape in a JSON string can bring back what it took out.
   */
  static String visible(String text) {
    int plain = 0;
    while (plain < text.length() && !isOdd(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder seen = new StringBuilder();
    for (char c : COLOUR.matcher(text).replaceAll("").toCharArray()) {
      if (!isOdd(c)) {
        seen.append(c);
      } else if (Character.isSpaceChar(c)) {
        seen.append(' ');
      }
    }
    return seen.toString();
  }

  private static boolean isOdd(char c) {
    if (c < 0x7f) {
      return c < ' ' && c != '\n' && c != '\t';
    }
    // Joiners are part of the spelling of Persian words and of emoji.
    return c <= 0x9f
        || c == Gaps.ANY
        || Character.isSpaceChar(c)
        || (Character.getType(c) == Character.FORMAT && c != 0x200c && c != 0x200d);
  }
}
