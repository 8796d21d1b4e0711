package dev.signalbox.investigate;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.series.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@code match} argument: label matchers as PromQL writes them, with or without the braces. */
public final class Match {
  private static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)*'|`[^`]*`";
  private static final Pattern ONE =
      Pattern.compile(
          "\\s*([\\w.]+|" + QUOTED + ")\\s*(=~|!~|!=|=)\\s*(" + QUOTED + ")\\s*(?:,|$)");

  private record Test(String label, Predicate<String> passes) {}

  private final List<Metrics.Matcher> matchers;
  private final List<Test> tests;

  private Match(List<Metrics.Matcher> matchers) {
    this.matchers = matchers;
    tests = matchers.stream().map(Match::test).toList();
  }

  /** No text matches everything. */
  public static Match parse(@Nullable String text) {
    String given = requireNonNullElse(text, "").strip();
    String rest =
        given.startsWith("{") && given.endsWith("}")
            ? given.substring(1, given.length() - 1)
            : given;
    List<Metrics.Matcher> matchers = new ArrayList<>();
    int read = 0;
    for (Matcher next = ONE.matcher(rest);
        next.find() && next.start() == read && !unquoted(next.group(1)).equals(Labels.NAME);
        read = next.end()) {
      matchers.add(
          new Metrics.Matcher(unquoted(next.group(1)), next.group(2), unquoted(next.group(3))));
    }
    if (rest.substring(read).isBlank()) {
      return new Match(matchers);
    }
    throw Failure.invalidArgument(
        "match " + Labels.quote(Text.shorten(given, 80)) + " is not a list of label matchers",
        "Write it as {namespace=\"prod\", service=~\"pay.*\"}, with quotes and no metric name.");
  }

  public List<Metrics.Matcher> matchers() {
    return matchers;
  }

  /** As in PromQL, where a label that is absent is empty. */
  public boolean matches(Map<String, String> labels) {
    return tests.stream()
        .allMatch(test -> test.passes().test(labels.getOrDefault(test.label(), "")));
  }

  /** The same, but a label that is absent rules nothing out. */
  public boolean admits(Map<String, String> labels) {
    return tests.stream()
        .allMatch(
            test ->
                !labels.containsKey(test.label()) || test.passes().test(labels.get(test.label())));
  }

  /** A backslash escapes a quote or itself; before anything else it stays, as patterns need. */
  private static String unquoted(String text) {
    return switch (text.charAt(0)) {
      case '`' -> text.substring(1, text.length() - 1);
      case '"', '\'' -> text.substring(1, text.length() - 1).replaceAll("\\\\([\\\\\"'])", "$1");
      default -> text;
    };
  }

  private static Test test(Metrics.Matcher matcher) {
    try {
      Predicate<String> equal =
          matcher.operator().endsWith("~")
              ? Pattern.compile(matcher.value(), Pattern.DOTALL)::matches
              : matcher.value()::equals;
      return new Test(matcher.label(), matcher.operator().startsWith("!") ? equal.negate() : equal);
    } catch (PatternSyntaxException e) {
      throw Failure.invalidArgument(
          "The pattern for "
              + Labels.quote(matcher.label())
              + " in match is not valid: "
              + e.getDescription(),
          "Write it in RE2 syntax.");
    }
  }
}
