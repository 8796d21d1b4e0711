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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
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
  private final Map<String, Object> values = new HashMap<>();
  private @Nullable String message;

  Document(Searched.Hit hit, Settings settings, Cleaner cleaner) {
    this.hit = hit;
    this.settings = settings;
    this.cleaner = cleaner;
    flatten("", hit.source());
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
    String level = Levels.normalise(writtenLevel());
    return level.isEmpty() ? Entry.parse(message()).level() : level;
  }

  boolean isError() {
    return Levels.isError(level());
  }

  String service() {
    return text(settings.serviceFields());
  }

  String message() {
    if (message == null) {
      message = text(settings.textFields());
    }
    return message;
  }

  /** The message as the server indexed it, for building queries and never for showing. */
  String indexedMessage() {
    return settings.textFields().stream().flatMap(this::strings).findFirst().orElse("");
  }

  /** The message, and what the error fields add to it. */
  List<String> errorTexts() {
    return Stream.concat(
            Stream.of(message()),
            settings.errorFields().stream()
                .flatMap(this::strings)
                .map(cleaner::clean)
                .filter(text -> !message().contains(text)))
        .toList();
  }

  /** Equal for two occurrences of one error. */
  String signature() {
    return errorTexts().stream().map(Signature::of).collect(joining(" | "));
  }

  boolean has(String field) {
    return values.containsKey(field);
  }

  /** Whether the phrase is in the message or the error fields. */
  boolean says(Phrase phrase) {
    return phrase.isIn(String.join("\n", errorTexts()));
  }

  List<String> traceIds() {
    return settings.traceFields().stream().flatMap(this::strings).toList();
  }

  Logs.Line line(List<String> labelFields) {
    Map<String, String> labels = new TreeMap<>();
    labelFields.forEach(
        field ->
            strings(field)
                .findFirst()
                .ifPresent(value -> labels.put(field, cleaner.clean(field, value))));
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
      fields.stream()
          .filter(field -> strings(field).findAny().isPresent())
          .findFirst()
          .filter(field -> strings(field).count() == 1)
          .ifPresent(taken::add);
    }
    Map<String, @Nullable Object> others = new LinkedHashMap<>();
    copy("", hit.source(), taken, longest)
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

  private Map<String, @Nullable Object> copy(
      String prefix, Map<?, ?> object, Set<String> taken, int longest) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    object.forEach(
        (key, value) -> {
          Object kept = clean(prefix + key, value, taken, longest);
          boolean emptied = kept instanceof Map<?, ?> rest && rest.isEmpty() && !rest.equals(value);
          if (!emptied && (kept instanceof Map || !taken.contains(prefix + key))) {
            copy.put(cleaner.clean(String.valueOf(key)), kept);
          }
        });
    return copy;
  }

  private @Nullable Object clean(
      String path, @Nullable Object value, Set<String> taken, int longest) {
    return switch (value) {
      case Map<?, ?> object -> copy(path + ".", object, taken, longest);
      case List<?> list ->
          list.stream()
              .<@Nullable Object>map(item -> clean(path, item, Set.of(), longest))
              .toList();
      case String text -> Text.shorten(cleaner.clean(path, text), longest);
      case Number number when !cleaner.clean(path, "0").equals("0") ->
          cleaner.clean(path, number.toString());
      case null, default -> value;
    };
  }

  private String text(List<String> fields) {
    return fields.stream().flatMap(this::strings).findFirst().map(cleaner::clean).orElse("");
  }

  private Stream<String> strings(String field) {
    Object value = values.get(field);
    return (value instanceof List<?> list ? list.stream() : Stream.ofNullable(value))
        .filter(item -> item != null && !(item instanceof Map))
        .map(String::valueOf)
        .filter(text -> !text.isEmpty());
  }

  /** A dotted name may be written flat, nested or as any mix of the two. */
  private void flatten(String prefix, Map<?, ?> object) {
    object.forEach(
        (key, value) -> {
          if (value instanceof Map<?, ?> inner) {
            flatten(prefix + key + ".", inner);
          } else if (value != null) {
            values.put(prefix + key, value);
          }
        });
  }
}
