package dev.signalbox.loki;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.JsonReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Decodes log lines in either encoding: all labels on the stream, or each line's own beside it. */
final class Streams {
  /** Lines may have 256 KiB, and thousands are held at once. */
  private static final int LONGEST_LINE = 8000;

  private static final int LONGEST_VALUE = 1000;

  private final Cleaner cleaner;
  private final List<LogLine> lines = new ArrayList<>();
  private String type = "";

  Streams(Cleaner cleaner) {
    this.cleaner = cleaner;
  }

  /** The lines, stream by stream. */
  List<LogLine> lines() {
    if (!type.equals("streams")) {
      throw LokiApi.ENVELOPE.foreign();
    }
    return lines;
  }

  void read(JsonReader json) {
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      if (key.equals("resultType")) {
        type = json.string();
      } else if (key.equals("result")
          && json.peek() == JsonReader.Kind.ARRAY
          && (type.isEmpty() || type.equals("streams"))) {
        json.beginArray();
        while (json.hasNext()) {
          stream(json);
        }
      } else {
        json.skip();
      }
    }
  }

  private void stream(JsonReader json) {
    Map<String, String> shared = new TreeMap<>();
    List<LogLine> own = new ArrayList<>();
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      switch (json.peek() == JsonReader.Kind.NULL ? "" : key) {
        case "stream" -> labels(json, shared);
        case "values" -> {
          json.beginArray();
          while (json.hasNext()) {
            own.add(entry(json));
          }
        }
        default -> json.skip();
      }
    }
    for (LogLine line : own) {
      shared.forEach(line.labels()::putIfAbsent);
      lines.add(
          line.labels().size() == shared.size() && line.labels().equals(shared)
              ? new LogLine(line.time(), shared, line.text())
              : line);
    }
  }

  private LogLine entry(JsonReader json) {
    json.beginArray();
    Instant time = time(json.string());
    String text = LogLine.cut(cleaner.clean(json.string()), LONGEST_LINE);
    Map<String, String> labels = new TreeMap<>();
    while (json.hasNext()) {
      labels(json, labels);
    }
    return new LogLine(time, labels, text);
  }

  /**
   * The categories, {@code structuredMetadata} and {@code parsed}, are objects of labels
   * themselves.
   */
  private void labels(JsonReader json, Map<String, String> labels) {
    json.beginObject();
    for (String name = json.nextKey(); name != null; name = json.nextKey()) {
      switch (json.peek()) {
        case OBJECT -> labels(json, labels);
        case STRING ->
            labels.put(
                cleaner.clean(name),
                LogLine.cut(cleaner.clean(name, json.string()), LONGEST_VALUE));
        default -> json.skip();
      }
    }
  }

  private static Instant time(String nanos) {
    try {
      return Instant.EPOCH.plusNanos(Long.parseLong(nanos));
    } catch (NumberFormatException e) {
      throw LokiApi.ENVELOPE.foreign();
    }
  }
}
