package dev.signalbox.elasticsearch;

import dev.signalbox.api.Default;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The types that fields have across some indices, by name and then by type. */
record Mapping(
    @Default("[]") List<String> indices, @Default("{}") Map<String, Map<String, Usage>> fields) {
  static final Mapping EMPTY = new Mapping(List.of(), Map.of());

  /**
   * One type of one field.
   *
   * @param indices where it has this type; empty unless it has another elsewhere
   */
  record Usage(
      @Default("true") boolean searchable,
      @Default("false") boolean aggregatable,
      @Default("[]") List<String> indices) {}

  Map<String, Usage> types(String field) {
    return fields.getOrDefault(field, Map.of());
  }

  boolean has(String field) {
    return fields.containsKey(field);
  }

  /** Whether some index splits the field into words. */
  boolean isText(String field) {
    return is(field, List.of("text", "match_only_text"));
  }

  /** Whether some index keeps the field as one term. */
  boolean isKeyword(String field) {
    return is(field, List.of("keyword", "wildcard", "constant_keyword"));
  }

  List<String> dates() {
    return names().stream().filter(field -> is(field, List.of("date", "date_nanos"))).toList();
  }

  /** The fields that hold values, in order, without the server's own. */
  List<String> names() {
    return fields.keySet().stream()
        .filter(
            field ->
                !field.startsWith("_")
                    && !Set.of("object", "nested").containsAll(types(field).keySet()))
        .sorted()
        .toList();
  }

  /** As {@link #names}, without the keyword twins that dynamic mapping adds. */
  List<String> ownNames() {
    return names().stream().filter(field -> !field.endsWith(".keyword")).toList();
  }

  private boolean is(String field, List<String> kinds) {
    return kinds.stream()
        .map(types(field)::get)
        .anyMatch(usage -> usage != null && usage.searchable);
  }
}
