package dev.signalbox.investigate;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.query.Expression;
import dev.signalbox.toolkit.query.Parser;
import dev.signalbox.toolkit.series.Labels;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@code match} argument: label matchers as PromQL writes them, with or without the braces. */
public final class Match {
  private record Test(Metrics.Matcher matcher, Predicate<String> passes) {
    boolean holds(Map<String, String> labels) {
      return passes.test(labels.getOrDefault(matcher.label(), ""));
    }
  }

  private final List<Metrics.Matcher> matchers;
  private final List<Test> tests;

  private Match(List<Metrics.Matcher> matchers) {
    this.matchers = matchers;
    tests = matchers.stream().map(Match::test).toList();
  }

  /** No text matches everything. */
  public static Match parse(@Nullable String text) {
    String given = requireNonNullElse(text, "").strip();
    if (Parser.promql(given.startsWith("{") ? given : "{" + given + "}").orElse(null)
            instanceof Expression.Selector selector
        && selector.tokens().getLast().is("}")
        && selector.matchers().stream().noneMatch(one -> one.label().equals(Labels.NAME))) {
      return new Match(
          selector.matchers().stream()
              .map(one -> new Metrics.Matcher(one.label(), one.operator(), one.value()))
              .toList());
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
    return tests.stream().allMatch(test -> test.holds(labels));
  }

  /** The same, but a label that is absent rules nothing out. */
  public boolean admits(Map<String, String> labels) {
    return tests.stream()
        .allMatch(test -> !labels.containsKey(test.matcher().label()) || test.holds(labels));
  }

  /** The matchers that hold for these labels, as in PromQL. */
  public List<Metrics.Matcher> metBy(Map<String, String> labels) {
    return tests.stream().filter(test -> test.holds(labels)).map(Test::matcher).toList();
  }

  private static Test test(Metrics.Matcher matcher) {
    try {
      Predicate<String> equal =
          matcher.operator().endsWith("~")
              ? Pattern.compile(matcher.value(), Pattern.DOTALL)::matches
              : matcher.value()::equals;
      return new Test(matcher, matcher.operator().startsWith("!") ? equal.negate() : equal);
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
