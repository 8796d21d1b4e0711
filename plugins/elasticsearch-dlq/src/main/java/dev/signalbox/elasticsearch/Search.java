package dev.signalbox.elasticsearch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The body of one search request. It counts its matches exactly unless told not to. */
final class Search {
  private final Map<String, Object> body = new LinkedHashMap<>();
  private final Map<String, Object> aggregations = new LinkedHashMap<>();
  private final Object query;

  Search(Object query, int size) {
    this.query = query;
    body.putAll(Map.of("query", query, "size", size, "track_total_hits", true));
  }

  Search oldestFirst(String timeField) {
    return with("sort", byTime(timeField, "asc"));
  }

  Search newestFirst(String timeField) {
    return with("sort", byTime(timeField, "desc"));
  }

  /** An even draw from all matches, the same each time. */
  Search atRandom(String timeField) {
    with(
        "query",
        Map.of(
            "function_score",
            Map.of(
                "query",
                query,
                "boost_mode",
                "replace",
                "random_score",
                Map.of("seed", 1, "field", "_seq_no"))));
    // Sorting on the time as well has the server state it, however the document wrote it.
    return with("sort", List.of("_score", byTime(timeField, "asc").getFirst()));
  }

  Search only(List<String> fields) {
    return with("_source", fields);
  }

  Search uncounted() {
    return with("track_total_hits", false);
  }

  Search aggregate(String name, String kind, Map<String, Object> parameters) {
    aggregations.put(name, Map.of(kind, parameters));
    return with("aggs", aggregations);
  }

  Search with(String key, Object value) {
    body.put(key, value);
    return this;
  }

  Map<String, Object> body() {
    return body;
  }

  /**
   * In nanoseconds, or date and date_nanos fields would be compared raw. Lines of equal time keep
   * the order of their writing.
   */
  private static List<Object> byTime(String field, String order) {
    return List.of(
        Map.of(
            field,
            Map.of("order", order, "unmapped_type", "date_nanos", "numeric_type", "date_nanos")),
        Map.of("_seq_no", Map.of("order", order, "unmapped_type", "long")));
  }
}
