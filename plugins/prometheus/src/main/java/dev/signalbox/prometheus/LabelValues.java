package dev.signalbox.prometheus;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Range;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.wire.NameList;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code prometheus_label_values}. */
final class LabelValues {
  record Arguments(
      @Doc("Label name; leave out to list the names") @Nullable String label,
      @Doc("Only series that match one of these selectors") @Default("[]") List<String> match,
      @Doc("Default all retained data") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Most values to show") @Default("100") @Range(max = 5000) int limit) {}

  private LabelValues() {}

  static Tool tool() {
    return Tool.reading(
            "prometheus_label_values",
            "List the values of a label, such as every service, or the label names. Use it to get matchers right before querying.")
        .on(Prometheus.class, Arguments.class, Text.class, LabelValues::answer);
  }

  private static Answer<Text> answer(Prometheus prometheus, Arguments arguments, Call call) {
    String label =
        arguments.label() == null || arguments.label().isEmpty() ? null : arguments.label();
    String scope = Prometheus.scope(arguments.start(), arguments.end(), call.now());
    NameList values = new NameList(arguments.limit());
    Coverage coverage =
        Prometheus.ENVELOPE.list(
            prometheus.labels(label, arguments.match(), arguments.start(), arguments.end()),
            String.class,
            values::add);
    return Answer.of(values.labels(label, scope))
        .with(
            values.total() > 0
                ? coverage
                : WhyEmpty.after(
                    coverage,
                    () ->
                        EmptyResult.listing(
                            prometheus,
                            arguments.match(),
                            label,
                            arguments.start(),
                            arguments.end(),
                            call)));
  }
}
