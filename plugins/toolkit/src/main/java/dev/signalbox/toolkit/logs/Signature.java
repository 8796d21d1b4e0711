package dev.signalbox.toolkit.logs;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** What stays the same between occurrences of one error. */
public final class Signature {
  /** Cutting by tokens, unlike by characters, does not depend on the length of an id. */
  private static final int MOST_TOKENS = 200;

  private Signature() {}

  /** The message with {@link Miner#ANY} for its ids and quantities. Status and error codes stay. */
  public static String of(String message) {
    return Gaps.shown(masked(Entry.parse(message).message())).replaceAll("\\s+", " ");
  }

  /**
   * The runs of text that every message with this signature holds, in order, for a backend's phrase
   * search.
   */
  public static List<String> phrases(String message) {
    return Stream.of(masked(Entry.parse(message).message()).split("[\n" + Gaps.ANY + "]"))
        .map(String::strip)
        .filter(phrase -> phrase.codePoints().anyMatch(Character::isLetterOrDigit))
        .toList();
  }

  private static String masked(String message) {
    StringBuilder text = new StringBuilder();
    Tokens tokens = new Tokens(message);
    int at = 0;
    for (int count = 0; tokens.next(); count++) {
      if (count == MOST_TOKENS) {
        return text.toString();
      }
      text.append(message, at, tokens.start());
      at = tokens.end();
      switch (tokens.kind()) {
        case UNIT -> text.append(Gaps.ANY);
        case VALUE -> text.append(maskedValue(tokens.token()));
        default -> text.append(tokens.token());
      }
    }
    return text.append(message, at, message.length()).toString();
  }

  /** A path keeps its words: /orders/7 and /users/7 are not the same place. */
  private static String maskedValue(String value) {
    String any = String.valueOf(Gaps.ANY);
    return value.indexOf('/') < 0 || Values.isEncoded(value)
        ? any
        : Stream.of(value.split("/", -1))
            .map(part -> Values.isValue(part) ? any : part)
            .collect(joining("/"));
  }
}
