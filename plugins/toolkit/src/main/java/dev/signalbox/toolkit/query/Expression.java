package dev.signalbox.toolkit.query;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;

/** A PromQL or LogQL expression, or a part of one that is itself a query. */
public sealed interface Expression {
  List<Token> tokens();

  /** As it was written, less comments and outer parentheses. */
  default String text() {
    return Token.join(tokens());
  }

  /** Whether it gives series or lines, and so can be empty, rather than one number or string. */
  default boolean isSet() {
    return switch (this) {
      case Literal _ -> false;
      case Applied applied when applied.name().equals("-") ->
          applied.arguments().getFirst().isSet();
      case Applied applied -> !Set.of("scalar", "time", "pi").contains(applied.name());
      case Binary binary -> binary.right().isSet() || binary.left().isSet();
      case Selector _, Subquery _ -> true;
    };
  }

  /** A number or a string. */
  record Literal(List<Token> tokens) implements Expression {}

  /**
   * Series or streams, picked by their labels.
   *
   * @param stages LogQL's filters and parsers, up to any {@code unwrap}
   */
  record Selector(
      List<Token> tokens, List<LabelMatcher> matchers, List<List<Token>> stages, Reach reach)
      implements Expression {
    /** The matchers and the first stages, as a query. */
    public String through(int count) {
      return LabelMatcher.selector(matchers)
          + stages.stream().limit(count).map(stage -> " " + Token.join(stage)).collect(joining());
    }
  }

  /** A function, an aggregation or a minus sign. The name is in lower case. */
  record Applied(List<Token> tokens, String name, List<Expression> arguments)
      implements Expression {}

  /**
   * Two operands and an operator, in lower case.
   *
   * @param filters whether it is a comparison that drops what fails it
   * @param matching such as {@code on (job) group_left}; empty if there is none
   */
  record Binary(
      List<Token> tokens,
      Expression left,
      String operator,
      boolean filters,
      String matching,
      Expression right)
      implements Expression {}

  /**
   * An expression evaluated over a range.
   *
   * @param suffix such as {@code [1h:1m] offset 1d}
   */
  record Subquery(List<Token> tokens, Expression inner, String suffix, Reach reach)
      implements Expression {}
}
