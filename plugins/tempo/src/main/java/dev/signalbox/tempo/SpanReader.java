package dev.signalbox.tempo;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Found;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Text;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Decodes a trace one span at a time, keeping only what is shown. */
final class SpanReader {
  private static final int LONGEST_NAME = 100;
  private static final int LONGEST_REASON = 300;
  private static final int MOST_DETAILS = 4;

  /** What OpenTelemetry's conventions say of a call's outcome and target, most telling first. */
  private static final List<String> TELLING =
      List.of(
          "error.type",
          "http.response.status_code",
          "http.status_code",
          "rpc.grpc.status_code",
          "db.query.text",
          "db.statement",
          "url.full",
          "http.url",
          "http.route",
          "url.path",
          "http.target",
          "messaging.destination.name",
          "peer.service",
          "server.address",
          "net.peer.name",
          "db.system.name",
          "db.system");

  private record Resource(@Default("[]") List<Attribute> attributes) {}

  private record Status(@Default("") String message, @Default("") String code) {}

  private record Event(@Default("") String name, @Default("[]") List<Attribute> attributes) {}

  private record Sent(
      @Default("") String spanId,
      @Default("") String parentSpanId,
      @Default("") String name,
      @Default("0") long startTimeUnixNano,
      @Default("0") long endTimeUnixNano,
      @Default("[]") List<Attribute> attributes,
      @Default("[]") List<Event> events,
      @Default("{}") Status status) {}

  private final Tempo tempo;
  private final List<Span> spans = new ArrayList<>();

  SpanReader(Tempo tempo) {
    this.tempo = tempo;
  }

  /** An unknown id is a 200 with an empty trace. */
  Found<List<Span>> read(JsonReader json) {
    Map<String, String> remarks = new HashMap<>();
    boolean answered = false;
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      answered |= key.equals("trace");
      switch (json.peek() == JsonReader.Kind.NULL ? "" : key) {
        case "trace" -> each(json, "resourceSpans", this::resource);
        case "status", "message" -> remarks.put(key, json.string());
        default -> json.skip();
      }
    }
    if (!answered) {
      throw Tempo.foreign();
    }
    return new Found<>(
        spans,
        remarks.getOrDefault("status", "").equalsIgnoreCase("PARTIAL")
            ? Coverage.lacking(
                Coverage.Gap.PARTIAL,
                "Tempo gave only part of this trace. "
                    + tempo.text(remarks.getOrDefault("message", ""), LONGEST_REASON))
            : Coverage.COMPLETE);
  }

  private void resource(JsonReader json) {
    String service = "unknown service";
    List<Span> own = new ArrayList<>();
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      switch (json.peek() == JsonReader.Kind.NULL ? "" : key) {
        case "resource" ->
            service =
                find(json.read(Resource.class).attributes(), "service.name")
                    .map(name -> Text.shorten(name.text(tempo), LONGEST_NAME))
                    .orElse(service);
        case "scopeSpans" -> {
          json.beginArray();
          while (json.hasNext()) {
            each(json, "spans", span -> own.add(span(span.read(Sent.class))));
          }
        }
        default -> json.skip();
      }
    }
    for (Span span : own) {
      spans.add(
          new Span(
              span.id(),
              span.parentId(),
              service,
              span.name(),
              span.start(),
              span.end(),
              span.failure(),
              span.details()));
    }
  }

  private Span span(Sent sent) {
    boolean failed = Set.of("STATUS_CODE_ERROR", "2").contains(sent.status().code());
    Stream<Attribute> telling =
        TELLING.stream().flatMap(key -> find(sent.attributes(), key).stream());
    String details =
        (failed ? Stream.concat(telling, sent.attributes().stream()).distinct() : telling)
            .limit(failed ? 2 * MOST_DETAILS : MOST_DETAILS)
            .map(attribute -> attribute.pair(tempo))
            .collect(joining(" "));
    return new Span(
        hex(sent.spanId()),
        hex(sent.parentSpanId()),
        "",
        tempo.text(sent.name(), LONGEST_NAME),
        sent.startTimeUnixNano(),
        Math.max(sent.startTimeUnixNano(), sent.endTimeUnixNano()),
        failed ? reason(sent) : null,
        details);
  }

  private String reason(Sent sent) {
    Stream<String> thrown =
        sent.events().reversed().stream()
            .filter(event -> event.name().equals("exception"))
            .limit(1)
            .flatMap(
                event ->
                    Stream.of("exception.type", "exception.message")
                        .flatMap(key -> find(event.attributes(), key).stream()))
            .map(attribute -> attribute.text(tempo));
    return Stream.concat(Stream.of(tempo.text(sent.status().message(), LONGEST_REASON)), thrown)
        .filter(part -> !part.isEmpty())
        .distinct()
        .collect(joining("; "));
  }

  private static Optional<Attribute> find(List<Attribute> attributes, String key) {
    return attributes.stream().filter(attribute -> attribute.key().equals(key)).findFirst();
  }

  /** Hands over each element of one list of the next object. */
  private static void each(JsonReader json, String list, Consumer<JsonReader> element) {
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      if (key.equals(list) && json.peek() == JsonReader.Kind.ARRAY) {
        json.beginArray();
        while (json.hasNext()) {
          element.accept(json);
        }
      } else {
        json.skip();
      }
    }
  }

  /** Ids are base64 here, and hex everywhere that people see them. An id of zeros is no id. */
  private static String hex(String base64) {
    try {
      String hex = HexFormat.of().formatHex(Base64.getDecoder().decode(base64));
      return hex.chars().allMatch(digit -> digit == '0') ? "" : hex;
    } catch (IllegalArgumentException e) {
      throw Tempo.foreign();
    }
  }
}
