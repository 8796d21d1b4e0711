package dev.signalbox.host.bind;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Env;
import dev.signalbox.api.Key;
import dev.signalbox.api.Positional;
import dev.signalbox.api.Range;
import dev.signalbox.api.Rest;
import dev.signalbox.api.Secret;
import dev.signalbox.api.Sparse;
import dev.signalbox.host.bind.Shape.Scalar;
import dev.signalbox.host.bind.Shape.Struct;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the shape of a Java type. */
public final class Shapes {
  private static final Map<Class<?>, Shape> SCALARS =
      Map.ofEntries(
          Map.entry(String.class, Scalar.STRING),
          Map.entry(int.class, Scalar.INT),
          Map.entry(Integer.class, Scalar.INT),
          Map.entry(long.class, Scalar.LONG),
          Map.entry(Long.class, Scalar.LONG),
          Map.entry(double.class, Scalar.DOUBLE),
          Map.entry(Double.class, Scalar.DOUBLE),
          Map.entry(boolean.class, Scalar.BOOLEAN),
          Map.entry(Boolean.class, Scalar.BOOLEAN),
          Map.entry(Instant.class, Scalar.TIME),
          Map.entry(Duration.class, Scalar.DURATION),
          Map.entry(Path.class, Scalar.PATH),
          Map.entry(Secret.class, Scalar.SECRET),
          Map.entry(Object.class, Scalar.ANY));

  // A ClassValue lives in its class, so it does not keep an unloaded plugin's loader alive.
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents()).map(Shapes::field).toList();
        }
      };

  private static final ClassValue<Struct> STRUCTS =
      new ClassValue<>() {
        @Override
        protected Struct computeValue(Class<?> type) {
          Constructor<?> constructor = canonical(type);
          return new Struct(
              () -> FIELDS.get(type),
              values -> requireNonNull(reflect(() -> constructor.newInstance(values))));
        }
      };

  private Shapes() {}

  public static Struct struct(Class<?> record) {
    return STRUCTS.get(record);
  }

  /** Throws {@link IllegalArgumentException} for a type that has no JSON form. */
  public static Shape of(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] parameters = generic.getActualTypeArguments();
      if (generic.getRawType().equals(List.class)) {
        return new Shape.ListOf(of(parameters[0]));
      }
      if (generic.getRawType().equals(Map.class) && parameters[0].equals(String.class)) {
        return new Shape.MapOf(of(parameters[1]));
      }
    } else if (type instanceof Class<?> plain) {
      Shape scalar = SCALARS.get(plain);
      if (scalar != null) {
        return scalar;
      }
      if (plain.isRecord()) {
        return struct(plain);
      }
      if (plain.isEnum()) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : plain.getEnumConstants()) {
          constants.put(name((Enum<?>) constant), constant);
        }
        return new Shape.Choice(constants);
      }
    }
    throw new IllegalArgumentException(
        type.getTypeName()
            + " has no JSON form; use a record, a scalar, List<T> or Map<String, T>");
  }

  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Field field(RecordComponent component) {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    Key key = component.getAnnotation(Key.class);
    Doc doc = component.getAnnotation(Doc.class);
    Default fallback = component.getAnnotation(Default.class);
    Env variable = component.getAnnotation(Env.class);
    return new Field(
        key == null ? snakeCase(component.getName()) : key.value(),
        component.getName(),
        of(component.getGenericType()),
        component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        doc == null ? null : doc.value(),
        fallback == null ? null : fallback.value(),
        component.getAnnotation(Range.class),
        variable == null ? null : variable.value(),
        role(component),
        owner -> reflect(() -> accessor.invoke(owner)));
  }

  private static Field.Role role(RecordComponent component) {
    if (component.isAnnotationPresent(Sparse.class)) {
      return Field.Role.SPARSE;
    }
    if (component.isAnnotationPresent(Rest.class)) {
      return Field.Role.REST;
    }
    return component.isAnnotationPresent(Positional.class)
        ? Field.Role.POSITIONAL
        : Field.Role.PLAIN;
  }

  private static String snakeCase(String name) {
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      key.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
    }
    return key.toString();
  }

  private static Constructor<?> canonical(Class<?> record) {
    Class<?>[] types =
        Arrays.stream(record.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Constructor<?> constructor =
        (Constructor<?>) requireNonNull(reflect(() -> record.getDeclaredConstructor(types)));
    constructor.setAccessible(true);
    return constructor;
  }

  private interface Reflective {
    @Nullable Object get() throws ReflectiveOperationException;
  }

  private static @Nullable Object reflect(Reflective action) {
    try {
      return action.get();
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
