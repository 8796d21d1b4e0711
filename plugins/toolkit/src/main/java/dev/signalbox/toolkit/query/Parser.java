package dev.signalbox.toolkit.query;

import dev.signalbox.toolkit.query.Expression.Applied;
import dev.signalbox.toolkit.query.Expression.Binary;
import dev.signalbox.toolkit.query.Expression.Literal;
import dev.signalbox.toolkit.query.Expression.Selector;
import dev.signalbox.toolkit.query.Expression.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Takes a query apart. It does not validate: it is meant for queries that a server has accepted.
 */
public final class Parser {
  private static final int MOST_TOKENS = 4000;
  private static final int DEEPEST = 100;
  private static final List<Set<String>> PRECEDENCE =
      List.of(
          Set.of("or"),
          Set.of("and", "unless"),
          Set.of("==", "!=", "<", "<=", ">", ">="),
          Set.of("+", "-"),
          Set.of("*", "/", "%", "atan2"),
          Set.of("^"));
  private static final int COMPARISON = 2;
  private static final int POWER = 5;

  private final Cursor cursor;
  private final boolean logs;
  private int depth;

  private Parser(List<Token> tokens, boolean logs) {
    this.cursor = new Cursor(tokens);
    this.logs = logs;
  }

  /** The expression; nothing if its form is not known here. */
  public static Optional<Expression> promql(String query) {
    return parse(query, false);
  }

  /** The log or metric query; nothing if its form is not known here. */
  public static Optional<Expression> logql(String query) {
    return parse(query, true);
  }

  private static Optional<Expression> parse(String query, boolean logs) {
    List<Token> tokens = Token.of(query);
    Parser parser = new Parser(tokens, logs);
    try {
      Cursor.require(tokens.size() <= MOST_TOKENS);
      return Optional.of(parser.binary(0)).filter(whole -> parser.cursor.ended());
    } catch (Cursor.Unreadable e) {
      return Optional.empty();
    }
  }

  private Expression binary(int weakest) {
    Cursor.require(++depth <= DEEPEST);
    int start = cursor.position();
    Expression left = operand();
    for (int level = level(); level >= weakest; level = level()) {
      String operator = cursor.next().text().toLowerCase(Locale.ROOT);
      boolean filters = level == COMPARISON && !cursor.take("bool");
      int modifiers = cursor.position();
      while (cursor.take("on", "ignoring", "group_left", "group_right")) {
        cursor.skipLabels();
      }
      String matching = Token.join(cursor.since(modifiers));
      Expression right = binary(level == POWER ? level : level + 1);
      left = new Binary(cursor.since(start), left, operator, filters, matching, right);
    }
    depth--;
    return left;
  }

  private int level() {
    String operator = cursor.peek().text().toLowerCase(Locale.ROOT);
    return IntStream.range(0, PRECEDENCE.size())
        .filter(level -> PRECEDENCE.get(level).contains(operator))
        .findFirst()
        .orElse(-1);
  }

  private Expression operand() {
    int start = cursor.position();
    Expression operand = primary();
    while (cursor.peek().isRange() || cursor.peek().is("offset", "@")) {
      int suffix = cursor.position();
      if (operand instanceof Selector selector && !cursor.peek().text().contains(":")) {
        Reach reach = cursor.reach(selector.reach());
        operand = new Selector(cursor.since(start), selector.matchers(), selector.stages(), reach);
      } else {
        Reach reach = cursor.reach(Reach.NONE);
        operand =
            new Subquery(cursor.since(start), operand, Token.join(cursor.since(suffix)), reach);
      }
    }
    return operand;
  }

  private Expression primary() {
    int start = cursor.position();
    Token first = cursor.next();
    if (first.is("(")) {
      Expression inner = binary(0);
      Cursor.require(cursor.take(")"));
      return inner;
    }
    if (first.is("+", "-")) {
      Expression signed = binary(POWER);
      return first.is("+") ? signed : new Applied(cursor.since(start), "-", List.of(signed));
    }
    if (first.is("{")) {
      return selector(start, cursor.matchers());
    }
    if (first.isString() || first.is("inf", "nan") || first.text().matches("[\\d.].*")) {
      return new Literal(cursor.since(start));
    }
    Cursor.require(first.isWord());
    if (cursor.peek().is("(", "by", "without")) {
      List<Expression> arguments = arguments();
      return new Applied(cursor.since(start), first.text().toLowerCase(Locale.ROOT), arguments);
    }
    Cursor.require(!logs);
    List<LabelMatcher> matchers = new ArrayList<>(List.of(LabelMatcher.named(first)));
    if (cursor.take("{")) {
      matchers.addAll(cursor.matchers());
    }
    return selector(start, matchers);
  }

  private List<Expression> arguments() {
    grouping();
    Cursor.require(cursor.take("("));
    List<Expression> arguments = new ArrayList<>();
    while (!cursor.take(")")) {
      arguments.add(binary(0));
      Cursor.require(cursor.take(",") || cursor.peek().is(")"));
    }
    grouping();
    return arguments;
  }

  private void grouping() {
    if (cursor.take("by", "without")) {
      cursor.skipLabels();
    }
  }

  /** In LogQL all that follows the matchers, up to the enclosing parenthesis, is theirs. */
  private Selector selector(int start, List<LabelMatcher> matchers) {
    List<List<Token>> stages = new ArrayList<>();
    Reach reach = Reach.NONE;
    int open = 0;
    while (logs && !cursor.ended() && (open > 0 || !cursor.peek().is(")"))) {
      if (cursor.peek().isRange()) {
        reach = cursor.reach(reach);
        continue;
      }
      Token token = cursor.next();
      open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (stages.isEmpty()
          || token.is("|", "|=", "|~", "|>", "!>")
          || (token.is("!=", "!~") && !awaitsOperator(stages.getLast()))) {
        stages.add(new ArrayList<>());
      }
      stages.getLast().add(token);
    }
    return new Selector(
        cursor.since(start),
        matchers,
        stages.stream().takeWhile(stage -> stage.size() < 2 || !stage.get(1).is("unwrap")).toList(),
        reach);
  }

  /** After a label's name, {@code !=} compares it; anywhere else it starts a line filter. */
  private static boolean awaitsOperator(List<Token> stage) {
    return stage.getLast().isWord()
        && !stage.getLast().is("json", "logfmt", "unpack", "decolorize");
  }
}
