package dev.signalbox.toolkit.logs;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Logs;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a log line says, whether it is plain text, JSON or logfmt.
 *
 * @param level as {@link Levels} names it; empty if the line does not say
 * @param message the message and error fields of a structured line; else the line's text
 */
public record Entry(String level, String message) {
  private static final Pattern COLOUR = Pattern.compile("\\x1b\\[[0-9;]*+m");
  private static final Pattern LEVEL =
      Pattern.compile(
          "(?i:\\b(?:level|lvl|severity)\"?[=:] ?\"?)(\\w+)|\\b(FATAL|CRITICAL|PANIC|ERROR|SEVERE|WARN|WARNING|INFO|DEBUG|TRACE)\\b");
  private static final Pattern MESSAGE =
      Pattern.compile("\\b(?:msg|message)\"?[=:] ?\"((?:[^\"\\\\]++|\\\\.)*+)\"");

  /** Reads one line, which may hold a stack trace or colours. */
  public static Entry parse(String line) {
    String text = COLOUR.matcher(line).replaceAll("").strip();
    Matcher level = LEVEL.matcher(text);
    Matcher message = MESSAGE.matcher(text);
    return new Entry(
        level.find() ? Levels.normalise(requireNonNullElse(level.group(1), level.group())) : "",
        message.find() ? message.group(1) : text);
  }

  /** Reads a source's line. The source's level counts where it gave one. */
  public static Entry of(Logs.Line line) {
    Entry entry = parse(line.message());
    String level = Levels.normalise(line.level());
    return level.isEmpty() ? entry : new Entry(level, entry.message());
  }

  /** Whether the level is ERROR or FATAL. */
  public boolean isError() {
    return Levels.isError(level);
  }
}
