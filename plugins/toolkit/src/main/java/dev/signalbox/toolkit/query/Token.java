package dev.signalbox.toolkit.query;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One word, string, range or sign of PromQL or LogQL.
 *
 * @param spaced whether white space or a comment stood before it
 */
public record Token(String text, boolean spaced) {
  private static final Pattern NEXT =
      Pattern.compile(
          "(\\s++|(?:#|//)[^\\n]*+|/\\*.*?(?:\\*/|\\z))"
              + "|\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|`[^`]*+`?|\\[[^\\[\\]]*+]"
              + "|[\\d.]++[eE][+-]\\d++|[\\p{L}\\w:.]++|[=!|][=~]|[<>]=|[|!]>|.",
          Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

  /** The tokens of any text, without its comments. */
  public static List<Token> of(String query) {
    List<Token> tokens = new ArrayList<>();
    boolean spaced = false;
    for (Matcher next = NEXT.matcher(query); next.find(); spaced = next.group(1) != null) {
      if (next.group(1) == null) {
        tokens.add(new Token(next.group(), spaced));
      }
    }
    return tokens;
  }

  /** The tokens as a query that means the same, to which more can be appended. */
  public static String join(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    tokens.forEach(
        token -> text.append(token.spaced && !text.isEmpty() ? " " : "").append(token.text));
    return text.toString();
  }

  /** Whether it is one of these signs or keywords, in any case. */
  public boolean is(String... any) {
    return Arrays.stream(any).anyMatch(text::equalsIgnoreCase);
  }

  public boolean isString() {
    return text.length() > 1 && "\"'`".indexOf(text.charAt(0)) >= 0;
  }

  public boolean isRange() {
    return text.length() > 1 && text.charAt(0) == '[';
  }

  boolean isWord() {
    return Character.isLetter(text.codePointAt(0))
        || text.charAt(0) == '_'
        || text.charAt(0) == ':';
  }

  /**
   * The text of a string, for comparing spellings: byte escapes stay as they are. Any other token
   * is its own value.
   */
  public String value() {
    if (!isString()) {
      return text;
    }
    String inside = text.substring(1, text.length() - 1);
    return text.charAt(0) == '`'
        ? inside
        : ESCAPE
            .matcher(inside)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group(1) != null
                            ? Character.toString(Integer.parseInt(escape.group(1), 16))
                            : switch (escape.group(2)) {
                              case "n" -> "\n";
                              case "t" -> "\t";
                              case "\\", "\"", "'" -> escape.group(2);
                              default -> escape.group();
                            }));
  }

  /**
   * The length of a range such as {@code [5m]} or {@code [1h:1m]}, or of an offset. A bare number
   * is seconds.
   */
  public Optional<Duration> duration() {
    String length =
        (isRange() ? text.substring(1, text.length() - 1) : text).split(":", -1)[0].strip();
    try {
      return Optional.of(Durations.parse(length.matches("[\\d.]+") ? length + "s" : length));
    } catch (Failure forTheServerToRefuse) {
      return Optional.empty();
    }
  }
}
