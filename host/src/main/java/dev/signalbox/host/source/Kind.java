package dev.signalbox.host.source;

import org.jspecify.annotations.Nullable;

/**
 * What a tool needs of a source.
 *
 * @param sourceType the one source type that will do, where several share a class; else null
 */
public record Kind(Class<?> type, @Nullable String sourceType) {
  public static Kind of(Class<?> type) {
    return new Kind(type, null);
  }

  @Override
  public String toString() {
    return sourceType == null ? type.getSimpleName() : "the type " + sourceType;
  }
}
