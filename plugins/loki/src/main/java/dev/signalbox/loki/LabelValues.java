package dev.signalbox.loki;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Range;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.wire.NameList;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** {@code loki_label_values}. */
final class LabelValues {
  private static final int MOST_SELECTORS = 20;

  record Arguments(
      @Doc("Label name; leave out to list the names") @Nullable String label,
      @Doc("Only streams that match one of these selectors") @Default("[]") List<String> match,
      @Doc("Default 6h before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Most values") @Default("100") @Range(max = 5000) int limit) {}

  private LabelValues() {}

  static Tool tool() {
    return Tool.reading(
            "loki_label_values",
            "List the values of a Loki stream label, or the label names. Use it to get a selector right before querying.")
        .on(Loki.class, Arguments.class, Text.class, LabelValues::answer);
  }

  private static Answer<Text> answer(Loki loki, Arguments arguments, Call call) {
    if (arguments.match().size() > MOST_SELECTORS) {
      throw Failure.invalidArgument(
          "match has more than " + MOST_SELECTORS + " selectors", "Join them with =~.");
    }
    String label =
        arguments.label() == null || arguments.label().isEmpty() ? null : arguments.label();
    Window window = Window.of(arguments.start(), arguments.end(), Duration.ofHours(6), call.now());
    String preset = arguments.match().isEmpty() ? loki.settings().selector() : null;
    List<String> match = preset == null ? arguments.match() : List.of(preset);
    Set<String> found = ConcurrentHashMap.newKeySet();
    Coverage coverage =
        match.isEmpty()
            ? loki.api().labels(label, null, window, found::add)
            : call
                .each(match, 4, selector -> loki.api().labels(label, selector, window, found::add))
                .stream()
                .map(Attempt::get)
                .reduce(Coverage.COMPLETE, Coverage::and);
    NameList values = new NameList(arguments.limit());
    found.forEach(values::add);
    return Answer.of(
            values.labels(
                label,
                (preset == null ? "" : "in " + Text.oneLine(preset) + " ") + "from " + window))
        .with(
            found.isEmpty()
                ? WhyEmpty.after(
                    coverage, () -> EmptyResult.listing(loki, match, label, window, call))
                : coverage);
  }
}
