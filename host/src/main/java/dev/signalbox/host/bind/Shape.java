package dev.signalbox.host.bind;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The form of a value, as a Java type declares it. */
public sealed interface Shape {
  enum Scalar implements Shape {
    STRING,
    INT,
    LONG,
    DOUBLE,
    BOOLEAN,
    TIME,
    DURATION,
    PATH,
    SECRET,
    ANY
  }

  /** An enum, by its constants' names in lower case. */
  record Choice(Map<String, Object> constants) implements Shape {}

  record ListOf(Shape element) implements Shape {}

  record MapOf(Shape value) implements Shape {}

  /**
   * A record. Its fields are read late, since one may be of the record's own type.
   *
   * @param make builds a value from the fields' values, in order
   */
  record Struct(Supplier<List<Field>> declared, Function<@Nullable Object[], Object> make)
      implements Shape {
    public List<Field> fields() {
      return declared.get();
    }
  }
}
