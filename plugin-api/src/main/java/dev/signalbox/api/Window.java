package dev.signalbox.api;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A span of time, both ends included. */
public record Window(Instant start, Instant end) {
  /** Refuses, as an invalid argument, a start that is after the end. */
  public Window {
    if (start.isAfter(end)) {
      throw Failure.invalidArgument(
          "The start (" + start + ") is after the end (" + end + ")",
          "Give an earlier start or a later end.");
    }
  }

  /** The window of a tool's arguments: by default it ends now and starts {@code length} earlier. */
  public static Window of(
      @Nullable Instant start, @Nullable Instant end, Duration length, Instant now) {
    Instant last = end == null ? now : end;
    return start == null ? ending(last, length) : new Window(start, last);
  }

  /** The window of this length that ends at {@code end}. */
  public static Window ending(Instant end, Duration length) {
    return new Window(end.minus(length), end);
  }

  /** From start to end. */
  public Duration length() {
    return Duration.between(start, end);
  }

  /** Both ends in UTC, as answers echo them. */
  @Override
  public String toString() {
    return start + " to " + end;
  }
}
