package dev.signalbox.prometheus;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Found;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.RangeReport;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code prometheus_query_range}. */
final class RangeQuery {
  record Arguments(
      @Doc("PromQL, like sum by (service) (rate(http_requests_total[5m]))") String query,
      @Doc("Default 1h before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Resolution; default the finest that fits") @Nullable Duration step,
      @Doc("points gives raw samples in place of a summary") RangeReport.@Nullable Detail detail) {}

  private RangeQuery() {}

  static Tool tool() {
    return Tool.reading(
            "prometheus_query_range",
            "Evaluate PromQL over a window, to see what changed and when. A small result shows every point. A large one is summarised with the most unusual series (spike, dip, shift, stop) first, so ask about all services at once.")
        .otherwise("query_metrics")
        .on(Prometheus.class, Arguments.class, Text.class, RangeQuery::answer);
  }

  private static Answer<Text> answer(Prometheus prometheus, Arguments arguments, Call call) {
    Window window = Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), call.now());
    RangeReport report =
        new RangeReport(
            arguments.query(),
            window,
            arguments.step(),
            requireNonNullElse(arguments.detail(), prometheus.settings().detail()),
            call.textBudget());
    Found<String> read =
        Prometheus.ENVELOPE.query(
            prometheus.range(arguments.query(), report.window(), report.step()),
            report.texts(),
            report::add);
    return report
        .answer()
        .with(
            report.isEmpty()
                ? WhyEmpty.after(
                    read.coverage(),
                    () ->
                        EmptyResult.range(
                            prometheus, arguments.query(), report.window(), report.step(), call))
                : read.coverage());
  }
}
