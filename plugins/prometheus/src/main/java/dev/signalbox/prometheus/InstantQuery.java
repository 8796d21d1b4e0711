package dev.signalbox.prometheus;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Found;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.PointList;
import dev.signalbox.toolkit.series.Sampled;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** {@code prometheus_query}. */
final class InstantQuery {
  record Arguments(
      @Doc("PromQL, like sum by (job) (up)") String query,
      @Doc("When to evaluate; default the server's now") @Nullable Instant time) {}

  private InstantQuery() {}

  static Tool tool() {
    return Tool.reading(
            "prometheus_query",
            "Evaluate PromQL at one instant: a line a series, with its labels, exact value and time. To see how something changed, use prometheus_query_range.")
        .otherwise("query_metrics")
        .on(Prometheus.class, Arguments.class, Text.class, InstantQuery::answer);
  }

  private static Answer<Text> answer(Prometheus prometheus, Arguments arguments, Call call) {
    PointList points = new PointList(call.textBudget());
    List<Sampled> kept = new ArrayList<>();
    AtomicLong total = new AtomicLong();
    Found<String> type =
        Prometheus.ENVELOPE.query(
            prometheus.instant(arguments.query(), arguments.time()),
            points.capacity(),
            sampled -> {
              total.incrementAndGet();
              if (!sampled.texts().isEmpty()) {
                kept.add(sampled);
              }
            });
    if (total.get() == 0) {
      return Answer.text(
              "No series matched "
                  + (arguments.time() == null
                      ? "now (" + call.now() + ")."
                      : "at " + arguments.time() + "."))
          .with(
              WhyEmpty.after(
                  type.coverage(),
                  () ->
                      EmptyResult.instant(prometheus, arguments.query(), arguments.time(), call)));
    }
    if (type.value().equals("matrix")) {
      kept.forEach(points::add);
      return points.answer(total + " series:", total.get()).with(type.coverage());
    }
    boolean vector = type.value().equals("vector");
    List<String> rows = new ArrayList<>();
    for (Sampled sampled : kept) {
      String value =
          type.value().equals("string")
              ? Labels.quote(sampled.texts().getFirst())
              : sampled.texts().getFirst();
      rows.add(
          (vector ? Labels.format(sampled.series().labels()) : type.value())
              + " "
              + value
              + " @ "
              + sampled.series().time(0));
    }
    return Answer.of(
            Text.rows(vector ? total + " series:" : "", rows, "series")
                .outOf(total.get(), "Aggregate, add matchers or use topk() to see them."))
        .with(type.coverage());
  }
}
