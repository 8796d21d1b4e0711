package dev.signalbox.investigate;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.Phrases;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.SeriesTable;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code query_metrics}. */
final class ConfiguredQueries {
  private static final int AT_ONCE = 8;

  record Arguments(
      @Doc("Name of one configured query, from list_sources; default all") @Nullable String query,
      @Doc("How far back from now") @Default("1h") Duration window,
      @Doc("Resolution, for at most 500 points") @Nullable Duration step) {}

  private ConfiguredQueries() {}

  static Tool tool() {
    return Tool.reading(
            "query_metrics",
            "Run the queries that the operator named for a source, of any type, and get up to 100 series as JSON numbers, the most unusual first. It takes no query language."
                + Phrases.TOTALS)
        .on(Metrics.class, Arguments.class, SeriesTable.Result.class, ConfiguredQueries::answer);
  }

  private static Answer<SeriesTable.Result> answer(Metrics source, Arguments arguments, Call call) {
    Window window = Steps.onSeconds(Window.ending(call.now(), arguments.window()));
    Duration step = Steps.exactly(window, arguments.step(), SeriesTable.MOST_POINTS);
    if (source.queries().isEmpty()) {
      return SeriesTable.merge(Map.of(), window, step)
          .note(
              "This source has no configured queries, so nothing was read. The operator can add them under queries:.");
    }
    List<Metrics.Query> queries = chosen(source.queries(), arguments.query());
    List<Attempt<Found<SeriesTable>>> attempts =
        call.each(
            queries,
            AT_ONCE,
            query -> {
              SeriesTable table = new SeriesTable(window, step);
              return new Found<>(
                  table,
                  source
                      .series(query.query(), window, step, table::add)
                      .and(Steps.blindSpots(query.query(), step)));
            });
    if (attempts.stream().allMatch(Attempt.Failed.class::isInstance)) {
      attempts.getFirst().get();
    }
    Map<String, SeriesTable> tables = new LinkedHashMap<>();
    Coverage coverage = Coverage.COMPLETE;
    for (int i = 0; i < queries.size(); i++) {
      String name = queries.get(i).name();
      switch (attempts.get(i)) {
        case Attempt.Done<Found<SeriesTable>>(Found<SeriesTable> found) -> {
          tables.put(name, found.value());
          coverage =
              coverage.and(
                  found.value().isEmpty()
                      ? found.coverage().note("The query \"" + name + "\" matched no series.")
                      : found.coverage());
        }
        case Attempt.Failed<Found<SeriesTable>>(Failure failure) ->
            coverage =
                coverage.and(
                    Coverage.lacking(
                        Coverage.Gap.PARTIAL,
                        "The query \"" + name + "\" failed: " + failure.getMessage()));
      }
    }
    return SeriesTable.merge(tables, window, step).with(coverage);
  }

  private static List<Metrics.Query> chosen(List<Metrics.Query> all, @Nullable String name) {
    List<Metrics.Query> chosen =
        all.stream()
            .filter(query -> name == null || name.isEmpty() || query.name().equals(name))
            .toList();
    if (chosen.isEmpty()) {
      List<String> names = all.stream().map(Metrics.Query::name).toList();
      throw Failure.invalidArgument(
          "This source has no query named " + Labels.quote(Text.shorten(String.valueOf(name), 60)),
          Spelling.didYouMean(String.valueOf(name), names)
              + "Its queries are: "
              + String.join(", ", names)
              + ".");
    }
    return chosen;
  }
}
