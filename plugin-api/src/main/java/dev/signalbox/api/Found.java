package dev.signalbox.api;

/** What a capability read, and whether that is all there is. */
public record Found<T>(T value, Coverage coverage) {
  /** A value that was read in full. */
  public static <T> Found<T> whole(T value) {
    return new Found<>(value, Coverage.COMPLETE);
  }
}
