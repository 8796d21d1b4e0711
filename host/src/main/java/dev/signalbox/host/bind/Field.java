package dev.signalbox.host.bind;

import dev.signalbox.api.Range;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, with what its annotations say.
 *
 * @param name the component's name, which an upstream may use in place of the key
 * @param fallback the default, as a caller would write it
 */
public record Field(
    String key,
    String name,
    Shape shape,
    boolean nullable,
    @Nullable String doc,
    @Nullable String fallback,
    @Nullable Range range,
    @Nullable String variable,
    Role role,
    Function<Object, @Nullable Object> read) {

  public enum Role {
    PLAIN,
    SPARSE,
    REST,
    POSITIONAL
  }

  public boolean required() {
    return !nullable && fallback == null && role != Role.REST;
  }
}
