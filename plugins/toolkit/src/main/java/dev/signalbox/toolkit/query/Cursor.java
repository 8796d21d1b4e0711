package dev.signalbox.toolkit.query;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A place in a list of tokens, and the small forms that both languages share. */
final class Cursor {
  /** The query has a form that is not known here, which is for the server to judge. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable() {
      super(null, null, false, false);
    }
  }

  private static final Token END = new Token(" ", false);

  private final List<Token> tokens;
  private int position;

  Cursor(List<Token> tokens) {
    this.tokens = tokens;
  }

  int position() {
    return position;
  }

  boolean ended() {
    return position == tokens.size();
  }

  Token peek() {
    return ended() ? END : tokens.get(position);
  }

  Token next() {
    require(!ended());
    return tokens.get(position++);
  }

  /** Takes the next token if it is one of these. */
  boolean take(String... any) {
    boolean found = peek().is(any);
    position += found ? 1 : 0;
    return found;
  }

  List<Token> since(int start) {
    return tokens.subList(start, position);
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new Unreadable();
    }
  }

  /** Passes over a list of labels in parentheses, if one comes next. */
  void skipLabels() {
    if (take("(")) {
      while (!take(")")) {
        next();
      }
    }
  }

  /** The matchers after an opening brace, and the closing one. */
  List<LabelMatcher> matchers() {
    List<LabelMatcher> matchers = new ArrayList<>();
    while (!take("}")) {
      int start = position;
      while (!peek().is(",", "}")) {
        next();
      }
      List<Token> parts = since(start);
      matchers.add(
          parts.size() == 1 && parts.getFirst().isString()
              ? LabelMatcher.named(parts.getFirst())
              : LabelMatcher.of(parts).orElseThrow(Unreadable::new));
      take(",");
    }
    return matchers;
  }

  /** Adds the range, {@code offset} and {@code @} that come next, if any. */
  Reach reach(Reach before) {
    Duration range = peek().isRange() ? duration() : before.range();
    Duration offset = before.offset();
    String at = before.at();
    while (peek().is("offset", "@")) {
      if (next().is("offset")) {
        offset = take("-") ? duration().negated() : duration();
      } else {
        at = next().text().toLowerCase(Locale.ROOT);
        require(at.matches("start|end|\\d{1,11}(\\.\\d*)?"));
        skipLabels();
      }
    }
    return new Reach(range, offset, at);
  }

  private Duration duration() {
    return next().duration().orElseThrow(Unreadable::new);
  }
}
