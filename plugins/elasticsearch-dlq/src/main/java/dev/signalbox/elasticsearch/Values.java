package dev.signalbox.elasticsearch;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A document's source, by dotted names, each of which may be written flat, nested or as any mix of
 * the two.
 */
final class Values {
  private final Map<String, Object> source;
  private final Map<String, Object> flat = new HashMap<>();

  Values(Map<String, Object> source) {
    this.source = source;
    flatten("", source);
  }

  /** A field's single values that are not empty, as they were written. */
  List<String> strings(String field) {
    return switch (flat.get(field)) {
      case null -> List.of();
      case List<?> list ->
          list.stream()
              .filter(item -> item != null && !(item instanceof Map) && !item.equals(""))
              .map(String::valueOf)
              .toList();
      case Object value -> value.equals("") ? List.of() : List.of(value.toString());
    };
  }

  List<String> all(List<String> fields) {
    List<String> all = new ArrayList<>();
    fields.forEach(field -> all.addAll(strings(field)));
    return all;
  }

  @Nullable String firstWithText(List<String> fields) {
    for (String field : fields) {
      if (!strings(field).isEmpty()) {
        return field;
      }
    }
    return null;
  }

  /** The first value that any of the fields has; empty if none. */
  String first(List<String> fields) {
    String field = firstWithText(fields);
    return field == null ? "" : strings(field).getFirst();
  }

  /**
   * The source in its own shape, cleaned, without some fields and with no string longer than {@code
   * longest}.
   */
  Map<String, @Nullable Object> without(Set<String> taken, Cleaner cleaner, int longest) {
    return new Copier(cleaner, longest).object("", source, taken);
  }

  private record Copier(Cleaner cleaner, int longest) {
    Map<String, @Nullable Object> object(String prefix, Map<?, ?> object, Set<String> taken) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      object.forEach(
          (key, value) -> {
            if (value instanceof Map || !taken.contains(prefix + key)) {
              Object kept = value(prefix + key, value, taken);
              boolean emptied =
                  kept instanceof Map<?, ?> rest && rest.isEmpty() && !rest.equals(value);
              if (!emptied) {
                copy.put(cleaner.clean(String.valueOf(key)), kept);
              }
            }
          });
      return copy;
    }

    private @Nullable Object value(String path, @Nullable Object value, Set<String> taken) {
      return switch (value) {
        case Map<?, ?> object -> object(path + ".", object, taken);
        case List<?> list ->
            list.stream().<@Nullable Object>map(item -> value(path, item, Set.of())).toList();
        case String text -> Text.shorten(cleaner.clean(path, text), longest);
        case Number number -> {
          String cleaned = cleaner.clean(path, number.toString());
          yield cleaned.equals(number.toString()) ? number : cleaned;
        }
        case null, default -> value;
      };
    }
  }

  private void flatten(String prefix, Map<?, ?> object) {
    object.forEach(
        (key, value) -> {
          String name = prefix.isEmpty() ? key.toString() : prefix + key;
          if (value instanceof Map<?, ?> inner) {
            flatten(name + ".", inner);
          } else if (value != null) {
            flat.put(name, value);
          }
        });
  }
}
