package dev.signalbox.toolkit.empty;

import static dev.signalbox.toolkit.empty.Suggestions.code;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.query.LabelMatcher;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Steps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explains matchers that pick nothing where they were read: a wrong name, a wrong value, or the
 * wrong time.
 */
record Unmatched(Probes probes, Window read, Instant now, Runnable spend) {
  String explain(List<LabelMatcher> written) {
    // Servers refuse a selector that an empty label set would match, so the strictest come first.
    List<LabelMatcher> matchers =
        written.stream().sorted(Comparator.comparingInt(Unmatched::looseness)).toList();
    if (!labels(null, matchers).isEmpty()) {
      return elsewhere(matchers);
    }
    // Halving finds the first matcher that leaves nothing.
    int good = 0;
    int bad = matchers.size();
    List<String> names = List.of();
    while (bad - good > 1) {
      int middle = (good + bad) / 2;
      List<String> found = labels(null, matchers.subList(0, middle));
      if (found.isEmpty()) {
        bad = middle;
      } else {
        good = middle;
        names = found;
      }
    }
    return culprit(matchers.subList(0, good), matchers.get(good), names);
  }

  private String culprit(
      List<LabelMatcher> passed, LabelMatcher matcher, List<String> namesOfPassed) {
    String scope = probes.scope(read);
    String none =
        "no "
            + probes.noun()
            + (passed.isEmpty() ? "" : " of " + code(LabelMatcher.selector(passed)));
    List<String> values =
        passed.isEmpty() || namesOfPassed.contains(matcher.label())
            ? labels(matcher.label(), passed)
            : List.of();
    if (!values.isEmpty()) {
      return matcher.isName() && passed.isEmpty()
          ? "No such metric: nothing is named "
              + Labels.quote(Text.shorten(matcher.value(), 160))
              + " "
              + scope
              + "."
              + Suggestions.values(matcher, values)
          : "The matcher "
              + code(matcher.text())
              + " removes everything: "
              + none
              + " passes it "
              + scope
              + "."
              + Suggestions.values(matcher, values);
    }
    List<String> names = passed.isEmpty() ? labels(null, passed) : namesOfPassed;
    if (names.isEmpty()) {
      return "The source shows no data at all "
          + scope
          + ". If it should, its tenant or URL may be wrong: tell the operator. The time now is "
          + Sightings.seconds(now)
          + ".";
    }
    return "No such label: "
        + none
        + " has "
        + Labels.quote(Text.shorten(matcher.label(), 160))
        + " "
        + scope
        + "."
        + Suggestions.names(
            matcher.label(), names.stream().filter(name -> !name.startsWith("__")).toList())
        + (probes.noun().equals("stream")
            ? " Structured metadata and parsed fields are filtered after the selector, as in {…} | name=\"value\"."
            : "");
  }

  private String elsewhere(List<LabelMatcher> matchers) {
    String when;
    try {
      spend.run();
      when = probes.sightings(matchers, read).describe(read);
    } catch (Failure unknown) {
      when = "";
    }
    Window shown = Steps.onSeconds(read);
    return "Not in this window: "
        + code(LabelMatcher.selector(matchers))
        + " exists, but has no data where it was read, "
        + (shown.length().isZero() ? "at " + shown.end() : "from " + shown)
        + "."
        + when
        + " The time now is "
        + Sightings.seconds(now)
        + ".";
  }

  private List<String> labels(@Nullable String label, List<LabelMatcher> matchers) {
    spend.run();
    List<String> found = new ArrayList<>();
    Probes.whole(
        probes.labels(
            label, matchers.isEmpty() ? null : LabelMatcher.selector(matchers), read, found::add));
    return found;
  }

  private static int looseness(LabelMatcher matcher) {
    if (matcher.value().isEmpty() || matcher.value().equals(".*")) {
      return matcher.operator().equals("!=") ? 3 : 4;
    }
    return matcher.isName()
        ? 0
        : matcher.operator().equals("=") ? 1 : matcher.operator().equals("=~") ? 2 : 4;
  }
}
