package dev.signalbox.loki;

import dev.signalbox.api.Logs;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.logs.Entry;
import dev.signalbox.toolkit.logs.Levels;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One stored line.
 *
 * @param labels its stream's labels, its structured metadata and what the query parsed from it
 */
record LogLine(Instant time, Map<String, String> labels, String text) {
  /** The labels that may hold a level which the sender set. */
  static final List<String> LEVELS =
      List.of("level", "severity_text", "severity", "lvl", "log_level");

  /** The labels that may hold a trace id. */
  static final List<String> TRACE_IDS =
      List.of("trace_id", "traceID", "traceId", "traceid", "correlation_id");

  private static final List<String> SERVICES =
      List.of("service", "service_name", "app", "container", "job");

  /** Loki's own guess at the level comes last: it takes any line that mentions an error for one. */
  Logs.Line forCapability() {
    String level =
        Stream.concat(
                LEVELS.stream().map(this::label),
                Stream.of(Entry.parse(text).level(), label("detected_level")))
            .map(Levels::normalise)
            .filter(known -> !known.isEmpty())
            .findFirst()
            .orElse("");
    String service =
        SERVICES.stream()
            .map(this::label)
            .filter(name -> !name.isEmpty() && !name.equals("unknown_service"))
            .findFirst()
            .orElse("");
    return new Logs.Line(time, level, service, text, labels);
  }

  /** The text, or its start and how much more there was. */
  static String cut(String text, int length) {
    String start = Text.shorten(text, length);
    return text.length() <= length
        ? text
        : start + " (" + (text.length() - start.length() + 1) + " more characters)";
  }

  private String label(String name) {
    return labels.getOrDefault(name, "");
  }
}
