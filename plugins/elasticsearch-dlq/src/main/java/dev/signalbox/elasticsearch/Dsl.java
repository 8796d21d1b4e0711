package dev.signalbox.elasticsearch;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Window;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds queries as JSON trees, in which a caller's value is never more than one string. */
final class Dsl {
  static final Object ALL = Map.of("match_all", Map.of());
  static final Object NONE = Map.of("match_none", Map.of());

  /** Nanosecond date fields hold nothing outside these, and refuse bounds that are. */
  private static final Instant LAST = Instant.parse("2262-01-01T00:00:00Z");

  private Dsl() {}

  static Object all(Object... clauses) {
    return Map.of("bool", Map.of("filter", List.of(clauses)));
  }

  static Object any(List<Object> clauses) {
    return clauses.isEmpty()
        ? NONE
        : Map.of("bool", Map.of("should", clauses, "minimum_should_match", 1));
  }

  static Object not(Object clause) {
    return Map.of("bool", Map.of("must_not", clause));
  }

  static Object exists(String field) {
    return Map.of("exists", Map.of("field", field));
  }

  static Object anyExists(List<String> fields) {
    return any(fields.stream().map(Dsl::exists).toList());
  }

  static Object term(String field, String value) {
    return Map.of("term", Map.of(field, value));
  }

  static Object terms(String field, List<String> values) {
    return Map.of("terms", Map.of(field, values));
  }

  /** The words in a row on a text field; the whole value on any other. */
  static Object phrase(String field, String text) {
    return Map.of(
        "multi_match",
        Map.of("query", text, "fields", List.of(field), "type", "phrase", "lenient", true));
  }

  static Object regexp(String field, String pattern) {
    return Map.of(
        "regexp",
        Map.of(field, Map.of("value", pattern, "flags", "NONE", "case_insensitive", true)));
  }

  /** A caller's or operator's query string. A blank one matches every line. */
  static Object queryString(@Nullable String query) {
    return query == null || query.isBlank()
        ? ALL
        : Map.of("query_string", Map.of("query", query, "default_operator", "AND"));
  }

  /** Any of some constant words, in fields of whatever type. */
  static Object anyWord(List<String> fields, Stream<String> words) {
    return Map.of(
        "query_string",
        Map.of(
            "query", words.distinct().collect(joining(" OR ")), "fields", fields, "lenient", true));
  }

  static Object during(String field, Window window) {
    return Map.of(
        "range",
        Map.of(
            field,
            Map.of(
                "gte",
                bound(window.start()),
                "lte",
                bound(window.end()),
                "format",
                "strict_date_optional_time_nanos")));
  }

  static Window before(Instant time) {
    return new Window(Instant.MIN, time);
  }

  static Window after(Instant time) {
    return new Window(time, Instant.MAX);
  }

  private static String bound(Instant time) {
    return (time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(LAST) ? LAST : time)
        .toString();
  }
}
