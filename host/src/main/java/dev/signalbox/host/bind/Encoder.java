package dev.signalbox.host.bind;

import dev.signalbox.api.Durations;
import dev.signalbox.host.json.JsonText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a result into a JSON tree. */
public final class Encoder {
  private static final double EXACT = 1e15;

  private final UnaryOperator<String> strings;

  /** Every string and map key passes through {@code strings} on its way out. */
  public Encoder(UnaryOperator<String> strings) {
    this.strings = strings;
  }

  /** The JSON text of a value, unchanged. */
  public static String json(Object value) {
    return JsonText.string(new Encoder(UnaryOperator.identity()).encode(value));
  }

  public @Nullable Object encode(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case String text -> strings.apply(text);
      case Double number when !Double.isFinite(number) -> null;
      case Double number when number == Math.rint(number) && Math.abs(number) < EXACT ->
          number.longValue();
      case Number _, Boolean _ -> value;
      case Instant time -> time.toString();
      case Duration duration -> Durations.format(duration);
      case Enum<?> constant -> Shapes.name(constant);
      case Record record -> record(record);
      case Collection<?> items -> {
        List<@Nullable Object> list = new ArrayList<>(items.size());
        items.forEach(item -> list.add(encode(item)));
        yield list;
      }
      case Map<?, ?> entries -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        entries.forEach((key, item) -> map.put(strings.apply(String.valueOf(key)), encode(item)));
        yield map;
      }
      default ->
          throw new IllegalArgumentException(value.getClass().getName() + " has no JSON form");
    };
  }

  public Map<String, @Nullable Object> record(Record record) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Field field : Shapes.struct(record.getClass()).fields()) {
      Object value = encode(field.read().apply(record));
      if (field.role() == Field.Role.REST && value instanceof Map<?, ?> rest) {
        rest.forEach(
            (key, item) -> {
              if (!map.containsKey(String.valueOf(key))) {
                map.put(String.valueOf(key), item);
              }
            });
      } else if (field.role() != Field.Role.SPARSE || !isNothing(value)) {
        if (value == null && !field.nullable()) {
          throw new IllegalArgumentException(
              record.getClass().getSimpleName()
                  + "."
                  + field.name()
                  + " is null or not finite, and not @Nullable");
        }
        map.put(field.key(), value);
      }
    }
    return map;
  }

  private static boolean isNothing(@Nullable Object json) {
    return switch (json) {
      case null -> true;
      case Number number -> number.doubleValue() == 0;
      case Boolean flag -> !flag;
      case String text -> text.isEmpty();
      case List<?> list -> list.isEmpty();
      case Map<?, ?> map -> map.isEmpty();
      default -> false;
    };
  }
}
