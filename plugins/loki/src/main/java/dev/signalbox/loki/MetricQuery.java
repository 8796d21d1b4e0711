package dev.signalbox.loki;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.RangeReport;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code loki_query_metrics}. */
final class MetricQuery {
  private static final Duration NEGLIGIBLE = Duration.ofSeconds(15);

  record Arguments(
      @Doc("LogQL, like sum by (app) (count_over_time({env=\"prod\"} |= \"error\" [1m]))")
          String query,
      @Doc("Default 1h before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Resolution; default the finest that fits") @Nullable Duration step,
      @Doc("points gives raw samples in place of a summary") RangeReport.@Nullable Detail detail) {}

  private MetricQuery() {}

  static Tool tool() {
    return Tool.reading(
            "loki_query_metrics",
            "Count or measure log lines over a window with a LogQL metric query. A large result is summarised, the most unusual series first. A step with no lines has no point.")
        .on(Loki.class, Arguments.class, Text.class, MetricQuery::answer);
  }

  private static Answer<Text> answer(Loki loki, Arguments arguments, Call call) {
    String query = arguments.query();
    if (query.isBlank() || LogQl.givesLines(query)) {
      throw Failure.invalidArgument(
          "query is not a metric query",
          "Wrap a log query like sum(count_over_time({app=\"checkout\"} [1m])), or read its lines with query_loki.");
    }
    Window asked =
        Steps.onSeconds(
            Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), call.now()));
    // Whole steps add up to two points, which must not change the step again.
    Duration step = Steps.fitting(asked, arguments.step(), RangeReport.MOST_POINTS - 2);
    Window window = onSteps(asked, step, call.now());
    RangeReport report =
        new RangeReport(
            query,
            window,
            arguments.step(),
            step,
            requireNonNullElse(arguments.detail(), loki.settings().detail()),
            call.textBudget());
    Coverage checked = loki.guard().admit(query, window);
    Coverage read = loki.api().series(query, window, step, report.texts(), report::add);
    Answer<Text> answer =
        report
            .answer()
            .with(checked)
            .with(
                report.isEmpty()
                    ? WhyEmpty.after(
                        read, () -> EmptyResult.series(loki, query, window, step, call))
                    : read);
    Duration unread =
        Duration.between(window.end(), Collections.min(List.of(asked.end(), call.now())))
            .truncatedTo(ChronoUnit.SECONDS);
    return unread.compareTo(NEGLIGIBLE) < 0
        ? answer
        : answer.note(
            "The newest "
                + Durations.format(unread)
                + " is in no point, since its step has not ended. A shorter step shows it.");
  }

  /**
   * Loki widens a range to whole steps since the epoch; doing so here keeps the echoed window true.
   * A step that has not ended is left out, since its partial count would pass for a drop.
   */
  private static Window onSteps(Window asked, Duration step, Instant now) {
    long size = step.toMillis();
    long start = Math.floorDiv(asked.start().toEpochMilli(), size);
    long end =
        Math.min(
            Math.ceilDiv(asked.end().toEpochMilli(), size),
            Math.floorDiv(now.toEpochMilli(), size));
    return new Window(
        Instant.ofEpochMilli(start * size), Instant.ofEpochMilli(Math.max(start, end) * size));
  }
}
