package dev.signalbox.toolkit.query;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/**
 * One condition of a selector. A metric's name is a condition on {@code __name__}.
 *
 * @param text as it was written, so that sending it again cannot change its meaning
 */
public record LabelMatcher(String label, String operator, String value, String text) {
  static LabelMatcher named(Token name) {
    return new LabelMatcher(
        "__name__",
        "=",
        name.value(),
        "__name__=" + (name.isString() ? name.text() : '"' + name.text() + '"'));
  }

  /** The matcher that these tokens are, if they are exactly one. */
  public static Optional<LabelMatcher> of(List<Token> tokens) {
    boolean fits =
        tokens.size() == 3
            && (tokens.get(0).isWord() || tokens.get(0).isString())
            && tokens.get(1).is("=", "!=", "=~", "!~")
            && tokens.get(2).isString();
    return fits
        ? Optional.of(
            new LabelMatcher(
                tokens.get(0).value(),
                tokens.get(1).text(),
                tokens.get(2).value(),
                tokens.stream().map(Token::text).collect(joining())))
        : Optional.empty();
  }

  /** A selector of these matchers. */
  public static String selector(List<LabelMatcher> matchers) {
    boolean named =
        !matchers.isEmpty()
            && matchers.getFirst().isName()
            && matchers.stream().filter(matcher -> matcher.label.equals("__name__")).count() == 1
            // Without an underscore a name might be a keyword, such as "on" or "inf".
            && matchers
                .getFirst()
                .value
                .matches("up|(?!group_(left|right)$)(?=.*[_:])[a-zA-Z_:][\\w:]*");
    String braces =
        matchers.stream()
            .skip(named ? 1 : 0)
            .map(LabelMatcher::text)
            .collect(joining(", ", "{", "}"));
    return named ? matchers.getFirst().value + (matchers.size() == 1 ? "" : braces) : braces;
  }

  /** Whether it asks for one metric by name. */
  public boolean isName() {
    return label.equals("__name__") && operator.equals("=");
  }
}
