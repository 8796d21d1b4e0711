package dev.signalbox.toolkit.series;

import dev.signalbox.toolkit.query.Expression;
import dev.signalbox.toolkit.query.Parser;
import dev.signalbox.toolkit.query.Reach;
import dev.signalbox.toolkit.query.Token;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

  /**
   * The least that any ranged selector looks back, the subqueries around it included. If the query
   * cannot be taken apart this is its longest range, of which no selector sees more.
   */
  public static Optional<Duration> shortestReach(String query) {
    return Parser.promql(query)
        .or(() -> Parser.logql(query))
        .map(
            whole ->
                reaches(whole).stream().filter(Duration::isPositive).min(Comparator.naturalOrder()))
        .orElseGet(() -> longestRange(query));
  }

  private static List<Duration> reaches(Expression expression) {
    return switch (expression) {
      case Expression.Literal _ -> List.of();
      case Expression.Selector selector -> extended(List.of(Duration.ZERO), selector.reach());
      case Expression.Subquery subquery -> extended(reaches(subquery.inner()), subquery.reach());
      case Expression.Applied applied ->
          applied.arguments().stream().flatMap(part -> reaches(part).stream()).toList();
      case Expression.Binary binary ->
          Stream.concat(reaches(binary.left()).stream(), reaches(binary.right()).stream()).toList();
    };
  }

  /** What is pinned to one time is the same at every step, and so skips nothing. */
  private static List<Duration> extended(List<Duration> inner, Reach reach) {
    return reach.at() == null ? inner.stream().map(reach.range()::plus).toList() : List.of();
  }
}
