package dev.signalbox.toolkit.series;

import dev.signalbox.toolkit.query.Token;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;

/** What can be told of a PromQL or LogQL expression without parsing it in full. */
public final class Expressions {
  private Expressions() {}

  /** The longest of the ranges, such as {@code [5m]} or {@code [1h:1m]}. */
  public static Optional<Duration> longestRange(String query) {
    return Token.of(query).stream()
        .filter(Token::isRange)
        .flatMap(range -> range.duration().stream())
        .max(Comparator.naturalOrder());
  }
}
