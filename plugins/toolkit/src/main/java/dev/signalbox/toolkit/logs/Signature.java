package dev.signalbox.toolkit.logs;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What stays the same between occurrences of one error. */
public final class Signature {
  private static final Pattern PART =
      Pattern.compile(
          "((?i:status|code|http|sqlstate|errno)\\W{1,3}\\w{1,5}\\b|\\b[A-Z]{1,5}-?\\d{4,5}\\b)|(?<![\\w.-])(?=[\\w.-]*\\d)[\\w.-]++");

  private Signature() {}

  /** The message with {@link Miner#ANY} for its ids and quantities. Status and error codes stay. */
  public static String of(String message) {
    return PART.matcher(Entry.parse(message).message())
        .replaceAll(part -> part.group(1) == null ? Miner.ANY : "$1");
  }

  /**
   * The runs of text that every message with this signature holds, in order, for a backend's phrase
   * search.
   */
  public static List<String> phrases(String message) {
    return Stream.of(of(message).split(Pattern.quote(Miner.ANY)))
        .map(String::strip)
        .filter(phrase -> phrase.codePoints().anyMatch(Character::isLetterOrDigit))
        .toList();
  }
}
