package dev.signalbox.loki;

import dev.signalbox.toolkit.query.Expression;
import dev.signalbox.toolkit.query.Parser;
import dev.signalbox.toolkit.query.Token;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the tools need to know of a LogQL query before they send it. */
final class LogQl {
  /** A stream selector, and how far back its {@code offset} moves it. */
  record Scanned(String selector, Duration offset) {}

  private LogQl() {}

  /** Whether it gives lines rather than series. */
  static boolean givesLines(String query) {
    return Token.of(query).stream()
        .filter(token -> !token.is("("))
        .findFirst()
        .filter(token -> token.is("{"))
        .isPresent();
  }

  static boolean isSelector(String text) {
    return Parser.logql(text).orElse(null) instanceof Expression.Selector selector
        && !selector.matchers().isEmpty()
        && selector.tokens().getLast().is("}");
  }

  /** A log query, without its comments and outer parentheses, to which stages can be appended. */
  static String open(String query) {
    return Parser.logql(query).map(Expression::text).orElseGet(() -> Token.join(Token.of(query)));
  }

  /**
   * Every selector, once each time it is written. Braces mean nothing else, so this holds for any
   * form of query.
   */
  static List<Scanned> streams(String query) {
    List<Token> tokens = Token.of(query);
    List<Scanned> found = new ArrayList<>();
    int opened = -1;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is("{")) {
        opened = i;
      } else if (tokens.get(i).is("}") && opened >= 0) {
        found.add(new Scanned(Token.join(tokens.subList(opened, i + 1)), Duration.ZERO));
        opened = -1;
      } else if (tokens.get(i).is("offset")
          && !found.isEmpty()
          && tokens.get(i - 1).isRange()
          && i + 1 < tokens.size()) {
        boolean ahead = tokens.get(i + 1).is("-") && i + 2 < tokens.size();
        Duration offset = tokens.get(ahead ? i + 2 : i + 1).duration().orElse(Duration.ZERO);
        found.add(new Scanned(found.removeLast().selector(), ahead ? offset.negated() : offset));
      }
    }
    return found;
  }
}
