package dev.signalbox.toolkit.series;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;

/** What can be told of a PromQL or LogQL expression without parsing it in full. */
public final class Expressions {
  /** A string or a comment, to be passed over; or else a range, in group 1. */
  private static final Pattern RANGE =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|`[^`]*+`?|#[^\\n]*+|\\[\\s*+(\\d[\\w.]*+)\\s*+[:\\]]");

  private Expressions() {}

  /** The longest of the ranges, such as {@code [5m]} or {@code [1h:1m]}. */
  public static Optional<Duration> longestRange(String query) {
    return RANGE
        .matcher(query)
        .results()
        .filter(match -> match.group(1) != null)
        .flatMap(match -> duration(match.group(1)).stream())
        .max(Comparator.naturalOrder());
  }

  private static Optional<Duration> duration(String text) {
    try {
      return Optional.of(
          Durations.parse(Character.isDigit(text.charAt(text.length() - 1)) ? text + "s" : text));
    } catch (Failure forTheServerToRefuse) {
      return Optional.empty();
    }
  }
}
