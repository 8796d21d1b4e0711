package dev.signalbox.elasticsearch;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Rest;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.logs.Entry;
import dev.signalbox.toolkit.logs.Levels;
import dev.signalbox.toolkit.logs.Signature;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One hit, read as a log line whatever its layout. Text is cleaned as it is taken out. */
final class Document {
  /** A line as callers get it: five common keys, and the document's other fields as they were. */
  record Shown(
      Instant timestamp,
      String level,
      String service,
      String message,
      @Nullable String traceId,
      @Rest Map<String, @Nullable Object> others) {}

  private static final List<String> COMMON =
      List.of("timestamp", "level", "service", "message", "trace_id");

  /** A smaller sort value is in milliseconds. */
  private static final long LEAST_NANOS = 1_000_000_000_000_000L;

  private final Searched.Hit hit;
  private final Settings settings;
  private final Cleaner cleaner;
  private final Values values;
  private @Nullable String message;
  private @Nullable String level;
  private @Nullable String signature;

  Document(Searched.Hit hit, Settings settings, Cleaner cleaner) {
    this.hit = hit;
    this.settings = settings;
    this.cleaner = cleaner;
    this.values = new Values(hit.source());
  }

  String id() {
    return hit.index() + "/" + hit.id();
  }

  /** Every search sorts on the time, so the server states it, in whatever form it was written. */
  Instant time() {
    for (Object value : hit.sort()) {
      if (value instanceof Long epoch) {
        return epoch < LEAST_NANOS ? Instant.ofEpochMilli(epoch) : Instant.EPOCH.plusNanos(epoch);
      }
    }
    try {
      return Instant.parse(text(List.of(settings.timeField())));
    } catch (DateTimeException e) {
      throw new Failure(
          Failure.Kind.BAD_RESPONSE,
          "A hit came without a time in " + settings.timeField(),
          "Tell the operator: the source's time_field may not be a date field.");
    }
  }

  /** The search_after of a newest-first page that starts with this line. */
  List<Object> resumeKey() {
    return hit.sort().size() == 2 && hit.sort().getLast() instanceof Number sequence
        ? List.of(hit.sort().getFirst(), sequence.longValue() + 1)
        : hit.sort();
  }

  /** As it was written; empty if the document has none. */
  String writtenLevel() {
    return text(settings.levelFields());
  }

  /** Under the common names. A document with no level of its own may state one in its message. */
  String level() {
    if (level == null) {
      String own = Levels.normalise(values.first(settings.levelFields()));
      level = own.isEmpty() ? Entry.parse(message()).level() : own;
    }
    return level;
  }

  boolean isError() {
    return Levels.isError(level());
  }

  String service() {
    return text(settings.serviceFields());
  }

  String message() {
    if (message == null) {
      message = cleaner.clean(indexedMessage());
    }
    return message;
  }

  /** The message as the server indexed it, for building queries and never for showing. */
  String indexedMessage() {
    String own = values.first(settings.messageFields());
    return own.isEmpty() ? values.first(settings.errorFields()) : own;
  }

  /** The message, and what the error fields add to it. */
  List<String> errorTexts() {
    List<String> texts = new ArrayList<>(List.of(message()));
    for (String detail : values.all(settings.errorFields())) {
      if (!indexedMessage().contains(detail)) {
        texts.add(cleaner.clean(detail));
      }
    }
    return texts;
  }

  /** Equal for two occurrences of one error. */
  String signature() {
    if (signature == null) {
      signature = errorTexts().stream().map(Signature::of).collect(joining(" | "));
    }
    return signature;
  }

  boolean has(String field) {
    return !values.strings(field).isEmpty();
  }

  /** Whether the phrase is in the message or the error fields. */
  boolean says(Phrase phrase) {
    return phrase.isIn(String.join("\n", errorTexts()));
  }

  List<String> traceIds() {
    return values.all(settings.traceFields());
  }

  Logs.Line line(List<String> labelFields) {
    Map<String, String> labels = new TreeMap<>();
    for (String field : labelFields) {
      if (has(field)) {
        labels.put(field, cleaner.clean(field, values.strings(field).getFirst()));
      }
    }
    return new Logs.Line(time(), level(), service(), message(), labels);
  }

  /** With no string longer than {@code longest}. */
  Shown shown(int longest) {
    Set<String> taken = new HashSet<>(Set.of(settings.timeField()));
    for (List<String> fields :
        List.of(
            settings.levelFields(),
            settings.serviceFields(),
            settings.messageFields(),
            settings.traceFields())) {
      String field = values.firstWithText(fields);
      if (field != null && values.strings(field).size() == 1) {
        taken.add(field);
      }
    }
    Map<String, @Nullable Object> others = new LinkedHashMap<>();
    values
        .without(taken, cleaner, longest)
        .forEach(
            (key, value) -> {
              if (!COMMON.contains(key)) {
                others.put(key, value);
              } else if (value instanceof Map<?, ?> members) {
                members.forEach((name, member) -> others.put(key + "." + name, member));
              } else if (value != null && !value.equals("")) {
                others.put("original." + key, value);
              }
            });
    String traceId = text(settings.traceFields());
    return new Shown(
        time(),
        writtenLevel(),
        service(),
        Text.shorten(message(), longest),
        traceId.isEmpty() ? null : traceId,
        others);
  }

  private String text(List<String> fields) {
    return cleaner.clean(values.first(fields));
  }
}
