package dev.signalbox.host.bind;

import static dev.signalbox.host.json.JsonText.object;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Range;
import dev.signalbox.host.bind.Shape.Scalar;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JSON Schemas of shapes. Input schemas keep to what every model provider takes; a shape that
 * cannot is refused with an {@link IllegalArgumentException}.
 */
public final class Schemas {
  private static final int DEEPEST = 16;
  public static final String DURATION_HELP = "Like 90s, 2h30m or 7d.";

  private final boolean input;

  private Schemas(boolean input) {
    this.input = input;
  }

  public static Map<String, Object> input(List<Field> fields) {
    return new Schemas(true).struct(fields, 0);
  }

  public static Map<String, Object> output(List<Field> fields) {
    return new Schemas(false).struct(fields, 0);
  }

  private Map<String, Object> struct(List<Field> fields, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException(
          "a record contains itself, which a schema without $ref cannot say");
    }
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Field field : fields) {
      Map<String, Object> schema = field(field, depth);
      if (field.role() != Field.Role.REST && properties.put(field.key(), schema) != null) {
        throw new IllegalArgumentException(
            "the key \"" + field.key() + "\" is taken twice, or is one that the host adds");
      }
      if (input ? field.required() : field.role() == Field.Role.PLAIN) {
        required.add(field.key());
      }
    }
    return object(
        "type",
        "object",
        "properties",
        properties,
        "required",
        required.isEmpty() ? null : required);
  }

  private Map<String, Object> field(Field field, int depth) {
    Map<String, Object> schema = shape(field.shape(), field.key(), depth);
    String help =
        !input
            ? ""
            : field.shape() == Scalar.TIME
                ? Times.HELP
                : field.shape() == Scalar.DURATION ? DURATION_HELP : "";
    String doc = requireNonNullElse(field.doc(), "");
    String description =
        help.isEmpty() || doc.isEmpty()
            ? doc + help
            : doc + (doc.endsWith(".") ? " " : ". ") + help;
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    if (input) {
      Range range = field.range();
      schema.putAll(
          object(
              "default",
              fallback(field),
              "minimum",
              range == null ? null : range.min(),
              "maximum",
              range == null || range.max() == Long.MAX_VALUE ? null : range.max()));
    } else if (field.nullable() && field.role() == Field.Role.PLAIN && schema.containsKey("type")) {
      schema.put("type", List.of("null", schema.get("type")));
      schema.computeIfPresent(
          "enum",
          (_, values) ->
              Stream.concat(((List<?>) values).stream(), Stream.of((Object) null)).toList());
    }
    return schema;
  }

  private static @Nullable Object fallback(Field field) {
    String text = field.fallback();
    if (text == null) {
      return null;
    }
    try {
      Object value =
          field.shape() == Scalar.TIME
              ? Times.parse(text, Instant.EPOCH)
              : Binder.REPLIES.bind(field.shape(), text);
      return value instanceof Instant || value instanceof Duration
          ? text
          : new Encoder(UnaryOperator.identity()).encode(value);
    } catch (Misfit | Failure e) {
      throw new IllegalArgumentException(
          "the default of \"" + field.key() + "\" is not valid: " + e.getMessage(), e);
    }
  }

  private Map<String, Object> shape(Shape shape, String key, int depth) {
    boolean open =
        shape == Scalar.ANY
            || shape instanceof Shape.MapOf
            || (shape instanceof Shape.Struct inner && inner.fields().isEmpty());
    if (input && open) {
      throw new IllegalArgumentException(
          "the argument \""
              + key
              + "\" has an object without properties or a value without a type, which some model providers reject; declare a record or a scalar");
    }
    return switch (shape) {
      case Scalar scalar ->
          switch (scalar) {
            case STRING, TIME, DURATION -> object("type", "string");
            case INT, LONG -> object("type", "integer");
            case DOUBLE -> object("type", "number");
            case BOOLEAN -> object("type", "boolean");
            case ANY -> object();
            case PATH, SECRET ->
                throw new IllegalArgumentException(
                    "\"" + key + "\" is a path or a secret, which only settings may hold");
          };
      case Shape.Choice choice ->
          object("type", "string", "enum", List.copyOf(choice.constants().keySet()));
      case Shape.ListOf list -> object("type", "array", "items", shape(list.element(), key, depth));
      case Shape.MapOf map ->
          object(
              "type",
              "object",
              "additionalProperties",
              map.value() == Scalar.ANY ? null : shape(map.value(), key, depth));
      case Shape.Struct struct -> struct(struct.fields(), depth + 1);
    };
  }
}
