package dev.signalbox.prometheus;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Rest;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.wire.NameList;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code prometheus_series}. */
final class SeriesSearch {
  private static final int SHORTEST_ROW = 16;

  record Arguments(
      @Doc("Series selectors, like up{job=\"node\"}; any may match") List<String> match,
      @Doc("Default all retained data") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end) {}

  private record LabelSet(@Rest Map<String, String> labels) {}

  private SeriesSearch() {}

  static Tool tool() {
    return Tool.reading(
            "prometheus_series",
            "List the label sets that match selectors, without values, to learn which labels a metric has. For one label's values, prometheus_label_values is shorter.")
        .on(Prometheus.class, Arguments.class, Text.class, SeriesSearch::answer);
  }

  private static Answer<Text> answer(Prometheus prometheus, Arguments arguments, Call call) {
    if (arguments.match().isEmpty()) {
      throw Failure.invalidArgument("match is empty", "Give at least one selector, such as up.");
    }
    String scope = Prometheus.scope(arguments.start(), arguments.end(), call.now());
    NameList sets = new NameList(call.textBudget() / SHORTEST_ROW);
    Coverage coverage =
        Prometheus.ENVELOPE.list(
            prometheus.labelSets(arguments.match(), arguments.start(), arguments.end()),
            LabelSet.class,
            set -> sets.add(Labels.format(set.labels())));
    String heading =
        sets.total() == 0
            ? "No series matched " + scope + "."
            : sets.total() + " series " + scope + ":";
    return Answer.of(
            Text.rows(heading, sets.first(), "series")
                .outOf(
                    sets.total(), "Add matchers, or list one label with prometheus_label_values."))
        .with(
            sets.total() > 0
                ? coverage
                : WhyEmpty.after(
                    coverage,
                    () ->
                        EmptyResult.listing(
                            prometheus,
                            arguments.match(),
                            null,
                            arguments.start(),
                            arguments.end(),
                            call)));
  }
}
