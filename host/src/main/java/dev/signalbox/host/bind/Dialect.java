package dev.signalbox.host.bind;

import dev.signalbox.api.Secret;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What differs between binding arguments, settings and upstream replies. */
public interface Dialect {
  /** What a key is called when an unknown one is refused; null if unknown keys are passed over. */
  @Nullable String noun();

  default Instant time(String text) {
    return Times.absolute(text);
  }

  /** A string, with whatever it refers to filled in. */
  default String expand(String text) {
    return text;
  }

  default @Nullable String variable(String name) {
    return null;
  }

  default Path path(String text) {
    return Path.of(text);
  }

  default Secret secret(String text) {
    throw new Misfit("cannot be a secret here", "");
  }

  default Secret secretFile(String path) {
    return secret(path);
  }

  /** One of a map of secrets, whose name may show that it is no credential. */
  default Secret header(String name, String text) {
    return secret(text);
  }

  default boolean isAbsentWhenEmpty(Shape shape) {
    return false;
  }
}
