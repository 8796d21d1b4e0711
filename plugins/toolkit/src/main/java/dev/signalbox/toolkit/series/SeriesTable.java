package dev.signalbox.toolkit.series;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Series;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Series as data for programs, within the caps that {@code query_prometheus} and {@code
 * query_metrics} share.
 */
public final class SeriesTable {
  public static final int MOST_SERIES = 100;
  public static final int MOST_POINTS = 500;

  public record Point(Instant time, double value) {}

  public record Row(
      @Sparse @Nullable String query, Map<String, String> labels, List<Point> points) {}

  public record Result(
      @Sparse @Nullable Window window,
      @Sparse @Nullable Duration step,
      long seriesTotal,
      List<Row> series,
      @Sparse long seriesOmitted,
      @Sparse long pointsOmitted) {}

  private final @Nullable Window window;
  private final @Nullable Duration step;
  private final @Nullable Ranking ranking;
  private final List<Row> first = new ArrayList<>();
  private long total;
  private long thinned;
  private long notFinite;

  /**
   * For an instant query, whose order is the server's: {@code sort} and {@code topk} rely on it.
   */
  public SeriesTable() {
    window = null;
    step = null;
    ranking = null;
  }

  /** For a range, whose most unusual series come first. */
  public SeriesTable(Window window, Duration step) {
    this.window = window;
    this.step = step;
    ranking = new Ranking(window, step, MOST_SERIES);
  }

  public void add(Series series) {
    int[] finite =
        IntStream.range(0, series.size()).filter(i -> Double.isFinite(series.value(i))).toArray();
    notFinite += series.size() - finite.length;
    if (finite.length == 0) {
      return;
    }
    total++;
    Series clean =
        finite.length == series.size()
            ? series
            : Series.of(
                series.labels(),
                Arrays.stream(finite).mapToLong(series::millis).toArray(),
                Arrays.stream(finite).mapToDouble(series::value).toArray());
    if (ranking != null) {
      ranking.add(clean);
    } else if (first.size() < MOST_SERIES) {
      first.add(row(null, clean));
      thinned += clean.size() - first.getLast().points().size();
    }
  }

  public boolean isEmpty() {
    return total == 0 && notFinite == 0;
  }

  public Answer<Result> answer() {
    return merge(Collections.<@Nullable String, SeriesTable>singletonMap(null, this), window, step);
  }

  /**
   * The tables of named queries as one. They take turns, so that a wide query cannot crowd out the
   * others.
   */
  public static Answer<Result> merge(
      Map<? extends @Nullable String, SeriesTable> tables,
      @Nullable Window window,
      @Nullable Duration step) {
    List<List<Row>> each = new ArrayList<>();
    tables.forEach(
        (query, table) ->
            each.add(
                table.ranking == null
                    ? table.first
                    : table.ranking.best().stream()
                        .map(entry -> row(query, entry.series()))
                        .toList()));
    List<Row> rows =
        IntStream.range(0, MOST_SERIES)
            .boxed()
            .flatMap(
                turn -> each.stream().filter(own -> turn < own.size()).map(own -> own.get(turn)))
            .limit(MOST_SERIES)
            .toList();
    long total = tables.values().stream().mapToLong(table -> table.total).sum();
    long dropped = tables.values().stream().mapToLong(table -> table.notFinite).sum();
    Answer<Result> answer =
        Answer.of(
            new Result(
                window,
                step,
                total,
                rows,
                total - rows.size(),
                tables.values().stream().mapToLong(table -> table.thinned).sum()));
    return dropped == 0
        ? answer
        : answer.note(
            dropped
                + " values were NaN or infinite and are left out, as is any series that had no others.");
  }

  private static Row row(@Nullable String query, Series series) {
    return new Row(
        query,
        series.labels(),
        Arrays.stream(Thinning.indices(series, MOST_POINTS))
            .mapToObj(i -> new Point(series.time(i), series.value(i)))
            .toList());
  }
}
