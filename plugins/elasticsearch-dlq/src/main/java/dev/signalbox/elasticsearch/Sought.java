package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Text;
import dev.signalbox.toolkit.logs.Miner;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The error that triage counts.
 *
 * @param name how the answer names it, in a form that {@code error_type} takes back
 * @param candidates a query for the lines that may be it
 * @param test decides among those
 */
record Sought(String name, Function<TextFields, Object> candidates, Predicate<Document> test) {
  private static final int LONGEST_NAME = 500;

  /** The errors that differ from this one in ids and quantities alone. */
  static Sought like(Document error) {
    String signature = error.signature();
    String name = signature;
    if (name.length() > LONGEST_NAME) {
      int space = name.lastIndexOf(' ', LONGEST_NAME);
      name =
          space > 0 ? name.substring(0, space + 1) + Miner.ANY : Text.shorten(name, LONGEST_NAME);
    }
    return new Sought(
        name, fields -> Phrase.like(error, fields), other -> other.signature().equals(signature));
  }

  /** The lines that have a caller's words. */
  static Sought named(String errorType) {
    Phrase phrase = Phrase.of(errorType).generalised();
    return new Sought(
        errorType,
        fields ->
            Dsl.any(
                List.of(
                    phrase.certain(fields), requireNonNullElse(phrase.doubtful(fields), Dsl.NONE))),
        other -> other.says(phrase));
  }
}
