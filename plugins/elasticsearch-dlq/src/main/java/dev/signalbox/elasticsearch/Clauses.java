package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads just enough of a query string to say which part of it matched nothing. */
final class Clauses {
  private static final int LONGEST = 2000;
  private static final int MOST = 6;
  private static final String FIELD = "([\\p{L}@][\\p{L}\\p{N}_.@-]*+):";
  private static final Pattern LITERAL =
      Pattern.compile("\\\\.|\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[{][^]}]*+[]}]|(?<=[\\s:(]|^)/[^/]*+/");
  private static final Pattern NAMED = Pattern.compile("(?<=^|[\\s(])[+!-]?" + FIELD);
  private static final Pattern SIMPLE =
      Pattern.compile(
          "\\G\\s*+(?:AND\\s++|&&\\s*+)?+(?!(?:OR|NOT)\\s|-)((?:"
              + FIELD
              + ")?+(?:\"([^\"\\\\]*+)\"|((?:[<>]=?)?[\\p{L}\\p{N}_.*@-]++)))(?=\\s|$)");

  /** One word or phrase, with its field if it names one. */
  record Clause(String text, @Nullable String field, String value) {}

  private Clauses() {}

  /** The fields that the query names. */
  static List<String> fields(String query) {
    return query.length() > LONGEST
        ? List.of()
        : NAMED
            .matcher(LITERAL.matcher(query).replaceAll("#"))
            .results()
            .map(name -> name.group(1))
            .distinct()
            .toList();
  }

  /**
   * The parts of a query that is a few plain clauses, all of which must match; for any other, none.
   */
  static List<Clause> required(String query) {
    String text = Text.shorten(query.strip(), LONGEST);
    List<Clause> clauses = new ArrayList<>();
    int end = 0;
    for (Matcher part = SIMPLE.matcher(text); part.find(); end = part.end()) {
      clauses.add(
          new Clause(
              part.group(1), part.group(2), requireNonNullElse(part.group(3), part.group(4))));
    }
    return end < text.length() || clauses.size() > MOST ? List.of() : clauses;
  }
}
