package dev.signalbox.host.render;

import dev.signalbox.host.json.JsonText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a shorter copy of a JSON tree that says what it left out: a list {@code x} loses its last
 * rows to {@code x_omitted}, and a string its end to {@code x_truncated}. Small values stay whole.
 */
final class Shedder {
  private static final int MARK = 32;
  private static final int SMALL = 64;

  private Shedder() {}

  static @Nullable Object fit(@Nullable Object tree, int budget) {
    if (size(tree) <= budget) {
      return tree;
    }
    return switch (tree) {
      case Map<?, ?> map -> object(map, budget);
      case List<?> list -> rows(list, budget);
      case String text -> string(text, budget);
      case null, default -> tree;
    };
  }

  private static List<@Nullable Object> rows(List<?> rows, int budget) {
    List<@Nullable Object> kept = new ArrayList<>();
    int room = budget - 2;
    for (Object row : rows) {
      int size = size(row) + 1;
      if (size > room) {
        // Where not one row fits, part of the first says more than none.
        Object part = kept.isEmpty() && row instanceof Map ? fit(row, room) : null;
        if (part != null && size(part) <= room) {
          kept.add(part);
        }
        break;
      }
      kept.add(row);
      room -= size;
    }
    return kept;
  }

  private static Map<String, @Nullable Object> object(Map<?, ?> whole, int budget) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    Map<String, Integer> sizes = new HashMap<>();
    whole.forEach(
        (key, value) -> {
          copy.put(String.valueOf(key), value);
          sizes.put(String.valueOf(key), size(value));
        });
    // Smallest first, each with an even share of what the smaller ones left.
    List<String> keys =
        copy.keySet().stream()
            .sorted(Comparator.comparing(key -> sizes.getOrDefault(key, 0)))
            .toList();
    int room = budget - 2 - MARK;
    int omitted = 0;
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      int name = size(key) + 2;
      int size = sizes.getOrDefault(key, 0);
      int share = room / (keys.size() - i) - name;
      if (size > Math.max(share, SMALL)) {
        size = shed(copy, key, Math.max(share - name - MARK, SMALL)) + name + MARK;
      }
      if (name + size > room) {
        copy.keySet().removeAll(List.of(key, key + "_truncated"));
        if (!whole.containsKey(key + "_omitted")) {
          copy.remove(key + "_omitted");
        }
        omitted++;
      } else {
        room -= name + size;
      }
    }
    if (omitted > 0) {
      copy.put("keys_omitted", omitted);
    }
    return copy;
  }

  /** Shortens one member in place, notes the loss beside it, and gives its new size. */
  private static int shed(Map<String, @Nullable Object> object, String key, int budget) {
    Object whole = object.get(key);
    Object part = fit(whole, budget);
    object.put(key, part);
    if (whole instanceof List<?> all && part instanceof List<?> kept && kept.size() < all.size()) {
      long before = object.get(key + "_omitted") instanceof Number count ? count.longValue() : 0;
      object.put(key + "_omitted", before + all.size() - kept.size());
    } else if (whole instanceof String) {
      object.put(key + "_truncated", true);
    }
    return size(part);
  }

  private static String string(String text, int budget) {
    String start = Rows.start(text, budget);
    // Escapes make JSON longer than its text.
    for (int size = size(start); size > budget && !start.isEmpty(); size = size(start)) {
      start = Rows.start(start, (int) ((long) Rows.size(start) * budget / size) - 1);
    }
    return start;
  }

  private static int size(@Nullable Object tree) {
    return JsonText.bytes(tree).length;
  }
}
