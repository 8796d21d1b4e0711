package dev.signalbox.toolkit.empty;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.query.LabelMatcher;
import dev.signalbox.toolkit.series.Labels;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Words what could stand in place of a name or value that matched nothing. */
public final class Suggestions {
  private static final int NEAREST = 3;
  private static final int LISTED = 8;

  private Suggestions() {}

  /**
   * A sentence, after a space, with the nearest of the known names, or else the first few; empty if
   * none is known.
   */
  public static String names(String typed, Collection<String> known) {
    return sentence(Spelling.nearest(typed, known, NEAREST), known);
  }

  /** The same for the values that a matcher rejected. */
  public static String values(LabelMatcher matcher, Collection<String> known) {
    if (!matcher.operator().equals("=~")) {
      return matcher.operator().equals("=")
          ? names(matcher.value(), known)
          : sentence(List.of(), known);
    }
    List<String> near =
        Arrays.stream(matcher.value().replace("(?i)", "").split("\\|", -1))
            .limit(LISTED)
            .map(branch -> branch.replaceAll("\\.[*+]|[\\\\^$()]", ""))
            .flatMap(word -> Spelling.nearest(word, known, NEAREST).stream())
            .distinct()
            .limit(NEAREST)
            .toList();
    boolean part = known.stream().anyMatch(value -> value.contains(matcher.value()));
    return sentence(near, known)
        + (part ? " A regular expression must match the whole value." : "");
  }

  /** Part of a query, set off from the sentence around it. */
  public static String code(String query) {
    return "`" + Text.shorten(query, 160) + "`";
  }

  private static String sentence(List<String> near, Collection<String> known) {
    if (!near.isEmpty()) {
      return " Nearest: " + quoted(near.stream()) + ".";
    }
    return known.isEmpty()
        ? ""
        : " Found instead: "
            + quoted(known.stream().sorted().limit(LISTED))
            + (known.size() > LISTED ? " and " + (known.size() - LISTED) + " more." : ".");
  }

  private static String quoted(Stream<String> names) {
    return names.map(name -> Labels.quote(Text.shorten(name, 80))).collect(joining(", "));
  }
}
