package dev.signalbox.loki;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Range;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code query_loki}. */
final class LineQuery {
  private static final int ROW_OVERHEAD = 64;
  private static final int REST_OF_ANSWER = 2048;

  record Arguments(
      @Doc("LogQL log query, like {app=\"checkout\"} |= \"timeout\"") String query,
      @Doc("How far back from end") @Default("1h") Duration window,
      @Doc("Included; default now") @Nullable Instant end,
      @Doc("Most lines") @Default("50") @Range(max = 200) int limit,
      @Doc("For paging: give it as next says") @Default("0") @Range(min = 0, max = 100_000)
          int skip) {}

  record Row(Instant time, Map<String, String> labels, String line) {}

  record Result(
      Window window,
      Map<String, String> commonLabels,
      List<Row> lines,
      @Sparse boolean truncated,
      @Sparse Page.@Nullable Next next) {}

  private LineQuery() {}

  static Tool tool() {
    return Tool.reading(
            "query_loki",
            "Read log lines from Loki, newest first. Labels that all lines share come once. truncated means older lines may exist, and next has the arguments that go on. For an overview or a rare error use log_patterns; for counts, loki_query_metrics.")
        .on(Loki.class, Arguments.class, Result.class, LineQuery::answer);
  }

  private static Answer<Result> answer(Loki loki, Arguments arguments, Call call) {
    if (arguments.skip() > 0 && arguments.end() == null) {
      throw Failure.invalidArgument(
          "skip is given without end",
          "Pass end, window and skip as the last answer's next has them.");
    }
    Window window = Window.of(null, arguments.end(), arguments.window(), call.now());
    Found<String> query = loki.admitted(arguments.query(), window);
    Page page = Page.read(loki, query.value(), window, arguments.limit(), arguments.skip());
    Map<String, String> common =
        new TreeMap<>(page.lines().isEmpty() ? Map.of() : page.lines().getFirst().labels());
    page.lines().forEach(line -> Labels.keepShared(common, line.labels()));
    List<Row> rows =
        page.lines().stream()
            .map(
                line ->
                    new Row(
                        line.time(), Labels.without(line.labels(), common.keySet()), line.text()))
            .toList();
    Answer<Result> answer =
        Answer.of(new Result(window, common, rows, page.next() != null, page.next()))
            .with(query.coverage());
    if (page.next() != null) {
      return answer.note(onward(rows, page.next(), call.textBudget())).with(page.coverage());
    }
    return rows.isEmpty() && arguments.skip() == 0
        ? answer
            .note("No lines matched.")
            .with(
                WhyEmpty.after(
                    page.coverage(), () -> EmptyResult.lines(loki, query.value(), window, call)))
        : answer.with(page.coverage());
  }

  private static String onward(List<Row> rows, Page.Next next, int budget) {
    long bytes =
        rows.stream()
            .mapToLong(
                row -> (row.line() + row.labels()).getBytes(UTF_8).length + (long) ROW_OVERHEAD)
            .sum();
    return (rows.isEmpty()
            ? "No more lines have that time"
            : "These "
                + rows.size()
                + " lines cover only "
                + new Window(rows.getLast().time(), rows.getFirst().time()))
        + "; the rest of the window was not read. To go on without losing or repeating a line, call again with end="
        + next.end()
        + ", window="
        + Durations.format(next.window())
        + (next.skip() == 0 ? " and no skip" : " and skip=" + next.skip())
        + (2 * bytes > budget - REST_OF_ANSWER
            ? " (if this text has lines_omitted, first ask again with a lower limit)"
            : "")
        + ". log_patterns sums up the whole window, rare errors included.";
  }
}
