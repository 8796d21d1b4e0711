package dev.signalbox.host.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Key;
import dev.signalbox.api.Range;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.json.JsonText;
import java.lang.annotation.Annotation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One argument, as the file declares it. */
record Argument(
    @Doc("string, integer, number, boolean, time, duration or array") String type,
    @Doc("what a model reads to fill it in") String description,
    @Key("default") @Nullable Object fallback,
    @Default("false") boolean optional,
    @Key("enum") @Nullable List<String> choices,
    @Nullable Object items,
    @Nullable Long minimum,
    @Nullable Long maximum) {

  private record Bounds(long min, long max) implements Range {
    @Override
    public Class<? extends Annotation> annotationType() {
      return Range.class;
    }
  }

  Field field(String name) {
    Shape shape = shape();
    boolean bounded = minimum != null || maximum != null;
    if (bounded && !type.equals("integer")) {
      throw new Misfit("has bounds, which only an integer takes", "");
    }
    Range range =
        bounded
            ? new Bounds(
                requireNonNullElse(minimum, 0L), requireNonNullElse(maximum, Long.MAX_VALUE))
            : null;
    String text =
        fallback instanceof List
            ? JsonText.string(fallback)
            : fallback == null ? null : fallback.toString();
    Field field =
        new Field(
            name,
            name,
            shape,
            optional,
            description,
            text,
            range,
            null,
            Field.Role.PLAIN,
            _ -> null);
    if (text != null) {
      try {
        Binder.arguments(
            new Shape.Struct(() -> List.of(field), _ -> name), Map.of(), Instant.EPOCH);
      } catch (Failure failure) {
        throw new Misfit("is not valid: " + failure.what(), failure.advice()).under("default");
      }
    }
    return field;
  }

  private Shape shape() {
    if (!type.equals("array")) {
      if (items != null) {
        throw new Misfit("is only for an array", "Take it out.").under("items");
      }
      return scalar(type, "type");
    }
    Object element =
        items instanceof Map<?, ?> schema && schema.size() == 1 ? schema.get("type") : items;
    if (!(element instanceof String name)) {
      throw new Misfit(
          "is an array without items, which some model providers reject",
          "Add items: string, or another type.");
    }
    return new Shape.ListOf(scalar(name, "items"));
  }

  private Shape scalar(String name, String key) {
    Shape shape =
        switch (name) {
          case "string" -> Shape.Scalar.STRING;
          case "integer" -> Shape.Scalar.LONG;
          case "number" -> Shape.Scalar.DOUBLE;
          case "boolean" -> Shape.Scalar.BOOLEAN;
          case "time" -> Shape.Scalar.TIME;
          case "duration" -> Shape.Scalar.DURATION;
          case "object" ->
              throw new Misfit(
                      "is an object without properties, which some model providers reject",
                      "Declare an argument for each property.")
                  .under(key);
          default ->
              throw new Misfit(
                      "\"" + name + "\" is not a known type",
                      "Use string, integer, number, boolean, time or duration, or an array of one.")
                  .under(key);
        };
    if (choices == null) {
      return shape;
    }
    // The binder reads a choice in any case, and the backend gets it as it is written here.
    Map<String, Object> constants = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    choices.forEach(choice -> constants.put(choice, choice));
    if (shape != Shape.Scalar.STRING || constants.isEmpty() || constants.size() < choices.size()) {
      throw new Misfit(
              "must list strings that differ in more than case",
              "Give it the type string, and each value once.")
          .under("enum");
    }
    return new Shape.Choice(constants);
  }
}
