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

  private static final Pattern UNSEEN =
      Pattern.compile(
          "\\x1b\\[[0-?]*+[ -/]*+[@-~]|[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069\\ufeff]");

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

  /** An escape in a JSON string can bring back what the source's cleaner took out. */
  private static String visible(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x7f || (c < ' ' && c != '\n' && c != '\t')) {
        return UNSEEN.matcher(text).replaceAll("");
      }
    }
    return text;
  }
}
