package dev.signalbox.elasticsearch;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.logs.Miner;
import dev.signalbox.toolkit.logs.Signature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An error's words, to be found in a row whatever their case and punctuation, and however the
 * message is mapped. A class name is also found behind its package, and {@code <*>} is any text.
 */
final class Phrase {
  private static final int LONGEST = 2000;

  /** The server's own limit on a regular expression is 1,000 characters. */
  private static final int LONGEST_REGEXP = 900;

  private static final int MOST_RUNS = 4;
  private static final String LETTER = "[\\p{L}\\p{M}\\p{N}_]";
  static final String SEPARATOR = "[^a-zA-Z0-9_]";

  /** What templates put for a part that varies, and between the lines of a stack trace. */
  private static final Pattern GAP = Pattern.compile(Pattern.quote(Miner.ANY) + "| \\| ");

  private static final Pattern WORD = Pattern.compile(LETTER + "++");

  /** NullPointerException, ECONNREFUSED or valueerror, but not Connection. */
  private static final Pattern CLASS_NAME =
      Pattern.compile("[A-Za-z](?:\\w*[A-Z]\\w*|\\w+(?:exception|error))(?![\\w.])");

  private final String text;
  private final List<String> runs;
  private final List<Pattern> patterns;

  private Phrase(String text, List<String> runs) {
    this.text = text;
    this.runs = runs;
    this.patterns =
        Stream.of(GAP.split(text, -1))
            .filter(Phrase::hasWords)
            .map(
                part ->
                    Pattern.compile(
                        words(part).stream()
                            .collect(
                                joining(
                                    "(?:(?!" + LETTER + ")(?s:.)){1,40}+",
                                    "(?iu)(?<!" + LETTER + ")",
                                    "(?!" + LETTER + ")"))))
            .toList();
  }

  /** A caller's {@code error_type}. */
  static Phrase of(String errorType) {
    if (errorType.length() > LONGEST) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "error_type is over " + LONGEST + " characters",
          "Give the error's first line.");
    }
    if (!hasWords(errorType)) {
      throw Failure.invalidArgument(
          "error_type has no word to look for",
          "Give an exception's class name or words of the message.");
    }
    return new Phrase(errorType, runs(errorType, errorType));
  }

  /** With any text in place of its ids and quantities, unless that leaves nothing. */
  Phrase generalised() {
    String signature = Signature.of(text);
    return hasWords(signature) ? new Phrase(signature, runs(signature, signature)) : this;
  }

  /** A query for every line that may have this one's signature. */
  static Object like(Document error, TextFields fields) {
    return Dsl.all(
        runs(Signature.of(error.message()), error.indexedMessage()).stream()
            .map(run -> Dsl.any(List.of(fields.holding(run), fields.unindexed())))
            .toArray());
  }

  static boolean hasWords(String text) {
    return WORD.matcher(text).find();
  }

  /** The lines that the server can tell have the phrase. */
  Object certain(TextFields fields) {
    if (!isPlain()) {
      return Dsl.NONE;
    }
    // Any lone word may be a class name, as in java.lang.Exception or requests.exceptions.Timeout.
    List<String> words = words(text);
    return words.size() == 1 && words.getFirst().matches("[A-Za-z]\\w{0,199}")
        ? Dsl.any(List.of(fields.holding(text), fields.qualified(words.getFirst(), "")))
        : fields.holding(text);
  }

  /**
   * Further lines that may have it, of which {@link #isIn} must decide; null if there can be none.
   */
  @Nullable Object doubtful(TextFields fields) {
    Object loosely =
        Dsl.all(
            runs.stream()
                .map(run -> Dsl.any(List.of(fields.holding(run), fields.qualified(run))))
                .toArray());
    boolean settled = isPlain() && (words(text).size() == 1 || className(text) == null);
    if (settled && fields.keywords().isEmpty()) {
      return null;
    }
    return Dsl.any(settled ? List.of(fields.unindexed()) : List.of(fields.unindexed(), loosely));
  }

  boolean isIn(String message) {
    int at = 0;
    for (Pattern pattern : patterns) {
      Matcher found = pattern.matcher(message);
      if (!found.find(at)) {
        return false;
      }
      at = found.end();
    }
    return true;
  }

  /**
   * The phrase as this message has it, with the package of its first word. The server can count
   * that.
   */
  Optional<String> spellingIn(String message) {
    Matcher found = patterns.getFirst().matcher(message);
    if (!isPlain() || !found.find()) {
      return Optional.empty();
    }
    int start = found.start();
    while (start > 0
        && (Character.isLetterOrDigit(message.charAt(start - 1))
            || "._:".indexOf(message.charAt(start - 1)) >= 0)) {
      start--;
    }
    return Optional.of(message.substring(start, found.end()));
  }

  private boolean isPlain() {
    return isSearchable(text);
  }

  /** Whether the server can look for this text as it stands. */
  static boolean isSearchable(String text) {
    return hasWords(text) && !GAP.matcher(text).find() && regexp(text).length() <= LONGEST_REGEXP;
  }

  static @Nullable String className(String run) {
    Matcher name = CLASS_NAME.matcher(run.strip());
    return name.lookingAt() && name.end() < 200 ? name.group() : null;
  }

  /**
   * The longest runs of a template's constant words that stand, between spaces, in the text that
   * was indexed.
   */
  private static List<String> runs(String template, String indexed) {
    String spaced = " " + indexed.replaceAll("\\s+", " ") + " ";
    List<String> runs = new ArrayList<>(List.of(""));
    for (String word : Text.shorten(template, LONGEST).split("\\s+", -1)) {
      String longer = (runs.getLast() + " " + word).strip();
      if (usable(longer, spaced)) {
        runs.set(runs.size() - 1, longer);
      } else {
        runs.add(usable(word, spaced) ? word : "");
      }
    }
    return runs.stream()
        .filter(Phrase::hasWords)
        .distinct()
        .sorted(Comparator.comparingInt(run -> -run.length()))
        .limit(MOST_RUNS)
        .toList();
  }

  private static boolean usable(String run, String spaced) {
    return isSearchable(" " + run + " ") && spaced.contains(" " + run + " ");
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Words have no special characters. The server ignores the case of ASCII letters alone. */
  static String regexp(String run) {
    return words(run).stream()
        .map(
            word ->
                word.codePoints()
                    .mapToObj(
                        c ->
                            c < 128 || Character.toLowerCase(c) == Character.toUpperCase(c)
                                ? Character.toString(c)
                                : "["
                                    + Character.toString(Character.toLowerCase(c))
                                    + Character.toString(Character.toUpperCase(c))
                                    + "]")
                    .collect(joining()))
        .collect(joining(SEPARATOR + "+"));
  }
}
