package dev.signalbox.host.bind;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Range;
import dev.signalbox.api.Spelling;
import dev.signalbox.host.bind.Shape.Scalar;
import dev.signalbox.host.json.JsonText;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Turns a JSON tree into the value that a shape declares, or throws a {@link Misfit}. */
public final class Binder {
  private static final String FILE = "_file";

  /** For what an upstream sent, which may have more keys than we ask for. */
  public static final Binder REPLIES = new Binder(() -> null);

  private final Dialect dialect;

  public Binder(Dialect dialect) {
    this.dialect = dialect;
  }

  /**
   * Binds a caller's arguments, in which relative times count from {@code now}.
   *
   * @param taken arguments that the host has taken out, to be listed among the valid ones
   */
  public static Object arguments(
      Shape.Struct shape, Map<?, ?> arguments, Instant now, String... taken) {
    Dialect dialect =
        new Dialect() {
          @Override
          public String noun() {
            return "argument";
          }

          @Override
          public boolean isAbsentWhenEmpty(Shape shape) {
            // Models send "" for what they leave out, and it is no time, duration, number or
            // choice.
            return shape instanceof Shape.Choice
                || (shape instanceof Scalar && shape != Scalar.STRING && shape != Scalar.ANY);
          }

          @Override
          public Instant time(String text) {
            return Times.parse(text, now);
          }
        };
    try {
      List<String> valid = keys(shape.fields());
      Collections.addAll(valid, taken);
      refuseOthers(arguments.keySet(), valid, "argument");
      return new Binder(dialect).bind(shape, arguments);
    } catch (Misfit misfit) {
      throw Failure.invalidArgument(misfit.what("The call"), misfit.advice());
    }
  }

  public <T> T bind(Class<T> type, @Nullable Object json) {
    if (!type.isArray()) {
      return type.cast(bind(Shapes.of(type), json));
    }
    List<?> list = (List<?>) bind(new Shape.ListOf(Shapes.of(type.componentType())), json);
    return type.cast(list.toArray((Object[]) Array.newInstance(type.componentType(), 0)));
  }

  public Object bind(Shape shape, @Nullable Object json) {
    if (json == null) {
      throw new Misfit("is null", "Give it a value.");
    }
    try {
      return switch (shape) {
        case Scalar.ANY -> json;
        case Scalar.SECRET -> dialect.secret(Scalars.text(json));
        case Scalar scalar -> Scalars.read(scalar, dialect.expand(Scalars.text(json)), dialect);
        case Shape.Choice choice -> Scalars.choose(choice, dialect.expand(Scalars.text(json)));
        case Shape.ListOf list -> list(list.element(), json);
        case Shape.MapOf map -> map(map.value(), object(json));
        case Shape.Struct struct -> struct(struct, object(json));
      };
    } catch (Failure failure) {
      // From the time and duration grammars, or a record that checks itself.
      throw new Misfit(
          shape instanceof Scalar ? failure.what() : "is not valid: " + failure.what(),
          failure.advice());
    }
  }

  private List<Object> list(Shape element, Object json) {
    if (!(unquoted(json, "[") instanceof List<?> items)) {
      return List.of(bind(element, json));
    }
    List<Object> list = new ArrayList<>(items.size());
    for (Object item : items) {
      try {
        list.add(bind(element, item));
      } catch (Misfit misfit) {
        throw misfit.under("[" + list.size() + "]");
      }
    }
    return Collections.unmodifiableList(list);
  }

  private Map<String, @Nullable Object> map(Shape shape, Map<?, ?> json) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : json.entrySet()) {
      String key = String.valueOf(entry.getKey());
      try {
        Object value = entry.getValue();
        if (shape == Scalar.SECRET && value != null) {
          map.put(key, dialect.header(key, Scalars.text(value)));
        } else {
          map.put(key, shape == Scalar.ANY ? value : bind(shape, value));
        }
      } catch (Misfit misfit) {
        throw misfit.under(key);
      }
    }
    return Collections.unmodifiableMap(map);
  }

  private Object struct(Shape.Struct struct, Map<?, ?> json) {
    List<Field> fields = struct.fields();
    String noun = dialect.noun();
    if (noun != null && fields.stream().noneMatch(field -> field.role() == Field.Role.REST)) {
      refuseOthers(json.keySet(), keys(fields), noun);
    }
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      if (field.role() == Field.Role.REST) {
        Map<?, ?> rest = new LinkedHashMap<>(json);
        keys(fields).forEach(rest::remove);
        values[i] = bind(field.shape(), rest);
        continue;
      }
      try {
        values[i] = field(field, json);
      } catch (Misfit misfit) {
        boolean byFile = field.shape() == Scalar.SECRET && json.containsKey(field.key() + FILE);
        throw misfit.under(byFile ? field.key() + FILE : field.key());
      }
    }
    try {
      return struct.make().apply(values);
    } catch (IllegalArgumentException e) {
      throw new Misfit("is not valid: " + e.getMessage(), "");
    }
  }

  /** The keys that a record takes. */
  public static List<String> keys(List<Field> fields) {
    List<String> keys = new ArrayList<>();
    for (Field field : fields) {
      if (field.role() != Field.Role.REST) {
        keys.add(field.key());
      }
      if (field.shape() == Scalar.SECRET) {
        keys.add(field.key() + FILE);
      }
    }
    return keys;
  }

  /** Throws for the first key that is not a valid one, naming the nearest and all of them. */
  public static void refuseOthers(Set<?> given, List<String> valid, String noun) {
    for (Object key : given) {
      String name = String.valueOf(key);
      if (!valid.contains(name)) {
        String all =
            valid.isEmpty() ? "There are none." : "Valid: " + String.join(", ", valid) + ".";
        throw new Misfit("is not a known " + noun, Spelling.didYouMean(name, valid) + all)
            .under(name);
      }
    }
  }

  private @Nullable Object field(Field field, Map<?, ?> json) {
    Object given = json.get(field.key());
    Object file = field.shape() == Scalar.SECRET ? json.get(field.key() + FILE) : null;
    if (file != null) {
      if (given != null) {
        throw new Misfit("is given beside " + field.key(), "Keep one of the two.");
      }
      return dialect.secretFile(dialect.expand(Scalars.text(file)));
    }
    if ("".equals(given) && dialect.isAbsentWhenEmpty(field.shape())) {
      given = null;
    }
    if (given == null && dialect.noun() == null) {
      given = json.get(field.name());
    }
    if (given == null && field.variable() != null && dialect.variable(field.variable()) != null) {
      given = "${" + field.variable() + "}";
    }
    if (given == null) {
      given = field.fallback();
    }
    if (given == null && field.nullable()) {
      return null;
    }
    if (given == null) {
      throw new Misfit(
          "is missing",
          field.doc() == null
              ? "Add it."
              : "Add it: " + field.doc() + (field.doc().endsWith(".") ? "" : "."));
    }
    Object value = bind(field.shape(), given);
    Range range = field.range();
    if (range != null
        && value instanceof Number number
        && (number.longValue() < range.min() || number.longValue() > range.max())) {
      String most = range.max() == Long.MAX_VALUE ? "" : " and at most " + range.max();
      throw new Misfit(number + " is out of range", "Give at least " + range.min() + most + ".");
    }
    return value;
  }

  private static Map<?, ?> object(Object json) {
    if (unquoted(json, "{") instanceof Map<?, ?> map) {
      return map;
    }
    throw new Misfit("is not an object", "Give it keys and values.");
  }

  /** The list or object that a string holds, as models often send one; or else the value itself. */
  private static @Nullable Object unquoted(Object json, String opening) {
    try {
      return json instanceof String text && text.stripLeading().startsWith(opening)
          ? JsonText.DEFAULT.read(text)
          : json;
    } catch (JacksonException notJson) {
      return json;
    }
  }
}
