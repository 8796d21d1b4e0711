package dev.signalbox.toolkit.logs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Finds the level and the message among a line's fields, under the names that logging libraries
 * give them.
 */
final class StructuredLine {
  private static final List<String> LEVELS =
      List.of(
          "level",
          "lvl",
          "severity",
          "log.level",
          "levelname",
          "loglevel",
          "log_level",
          "severity_text",
          "severityText",
          "SeverityText",
          "Level",
          "LogLevel",
          "@l",
          "@level",
          "s",
          "status");
  private static final List<String> MESSAGES =
      List.of(
          "msg",
          "message",
          "Message",
          "MESSAGE",
          "@m",
          "@mt",
          "@message",
          "log",
          "event",
          "body",
          "Body",
          "short_message",
          "textPayload",
          "fields.message");
  private static final List<String> ERRORS =
      List.of(
          "error.type",
          "err.type",
          "exception.type",
          "err",
          "error",
          "error.message",
          "err.message",
          "exception.message");
  private static final List<String> TRACES =
      List.of(
          "exception",
          "Exception",
          "@x",
          "exc_info",
          "stack_trace",
          "stacktrace",
          "stack",
          "error.stack_trace",
          "error.stack",
          "err.stack",
          "exception.stacktrace");
  private static final List<String> STATUSES =
      List.of(
          "status",
          "status_code",
          "statusCode",
          "res.statusCode",
          "http.status_code",
          "http.response.status_code",
          "code",
          "error.code",
          "err.code");
  private static final Set<String> TIMES =
      Set.of("time", "ts", "t", "timestamp", "@timestamp", "@t");

  private StructuredLine() {}

  /** Whether the fields are a log entry, rather than data that a plain line quotes. */
  static boolean isEntry(Map<String, String> fields) {
    return !level(fields).isEmpty();
  }

  /**
   * The message, then a line each for the error, the status and the exceptions; without a message,
   * all fields.
   */
  static Entry read(Map<String, String> fields, Function<String, Entry> nested) {
    String level = level(fields);
    String said = first(fields, MESSAGES);
    if (said.isEmpty()) {
      StringJoiner pairs = new StringJoiner(" ");
      fields.forEach(
          (name, value) -> {
            if (!TIMES.contains(name)
                && !(LEVELS.contains(name)
                    && !level.isEmpty()
                    && Levels.normalise(value).equals(level))) {
              String text = StackTraces.reduce(value);
              pairs.add(name + "=" + (text.contains(" ") ? '"' + text + '"' : text));
            }
          });
      return new Entry(level, pairs.toString());
    }
    Entry inner = nested.apply(said);
    StringBuilder message = new StringBuilder(inner.message());
    for (String name : ERRORS) {
      append(message, StackTraces.reduce(fields.getOrDefault(name, "")));
    }
    String status = first(fields, STATUSES);
    if (!status.isEmpty() && Levels.normalise(status).isEmpty()) {
      append(message, "status=" + status);
    }
    for (String name : TRACES) {
      append(message, StackTraces.exceptions(fields.getOrDefault(name, "")));
    }
    return new Entry(level.isEmpty() ? inner.level() : level, message.toString());
  }

  private static void append(StringBuilder message, String part) {
    if (!part.isEmpty() && message.indexOf(part) < 0) {
      message.append('\n').append(part);
    }
  }

  private static String level(Map<String, String> fields) {
    for (String name : LEVELS) {
      String value = fields.get(name);
      // A number is a level only under a name that means nothing else.
      if (value != null
          && !value.isEmpty()
          && !(Character.isDigit(value.charAt(0)) && (name.equals("s") || name.equals("status")))) {
        String level = Levels.normalise(value);
        if (!level.isEmpty()) {
          return level;
        }
      }
    }
    return "";
  }

  /** The first value under one of the names; empty if there is none. */
  private static String first(Map<String, String> fields, List<String> names) {
    for (String name : names) {
      String value = fields.getOrDefault(name, "");
      if (!value.isBlank()) {
        return value;
      }
    }
    return "";
  }
}
