package dev.signalbox.prometheus;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Request;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.Phrases;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.SeriesTable;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code query_prometheus}. */
final class StructuredQuery {
  record Arguments(
      @Doc("PromQL") String query,
      @Doc("Makes it a range query, ending now") @Nullable Duration window,
      @Doc("Resolution of a range, for at most 500 points") @Nullable Duration step) {}

  private StructuredQuery() {}

  static Tool tool() {
    return Tool.reading(
            "query_prometheus",
            "PromQL results as JSON numbers, for programs: up to 100 series, without NaN or infinities. To read results yourself, prometheus_query and prometheus_query_range are far shorter."
                + Phrases.TOTALS)
        .otherwise("query_metrics")
        .on(Prometheus.class, Arguments.class, SeriesTable.Result.class, StructuredQuery::answer);
  }

  private static Answer<SeriesTable.Result> answer(
      Prometheus prometheus, Arguments arguments, Call call) {
    if (arguments.window() == null) {
      if (arguments.step() != null) {
        throw Failure.invalidArgument(
            "step is given without a window", "Add window for a range query, or leave step out.");
      }
      return read(
          prometheus.instant(arguments.query(), null),
          new SeriesTable(),
          () -> EmptyResult.instant(prometheus, arguments.query(), null, call));
    }
    Window window = Steps.onSeconds(Window.ending(call.now(), arguments.window()));
    Duration step = Steps.exactly(window, arguments.step(), SeriesTable.MOST_POINTS);
    return read(
            prometheus.range(arguments.query(), window, step),
            new SeriesTable(window, step),
            () -> EmptyResult.range(prometheus, arguments.query(), window, step, call))
        .with(Steps.blindSpots(arguments.query(), step));
  }

  private static Answer<SeriesTable.Result> read(
      Request request, SeriesTable table, Supplier<Coverage> whyEmpty) {
    AtomicBoolean histograms = new AtomicBoolean();
    Found<String> type =
        Prometheus.ENVELOPE.query(
            request,
            0,
            sampled -> {
              histograms.compareAndSet(false, sampled.histogram());
              table.add(sampled.series());
            });
    if (type.value().equals("string")) {
      throw Failure.invalidArgument(
          "The query gives a string, not numbers", "Use prometheus_query for it.");
    }
    Answer<SeriesTable.Result> answer = table.answer().with(type.coverage());
    if (histograms.get()) {
      return answer.note("A native histogram's value here is its count of observations.");
    }
    return table.isEmpty()
        ? answer
            .note("The query matched no series.")
            .with(WhyEmpty.after(type.coverage(), whyEmpty))
        : answer;
  }
}
