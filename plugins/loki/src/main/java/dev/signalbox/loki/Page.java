package dev.signalbox.loki;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Window;
import dev.signalbox.loki.LokiApi.Direction;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The newest lines of a window, and where the next ones begin. Loki has no cursor and may cut lines
 * of equal time anywhere, so a page ends between two times; only when one time has more lines than
 * a page are they counted off.
 *
 * @param next null if there is no more
 */
record Page(List<LogLine> lines, @Nullable Next next, Coverage coverage) {
  /** The arguments that give the next page. */
  record Next(Instant end, Duration window, @Sparse int skip) {}

  /**
   * Loki promises no order among lines of equal time, so counting them off needs one of our own.
   */
  private static final Comparator<LogLine> FIXED =
      Comparator.<LogLine, String>comparing(line -> line.labels().toString())
          .thenComparing(LogLine::text);

  static Page read(Loki loki, String query, Window window, int limit, int skip) {
    if (skip > 0) {
      return ofOneTime(loki, query, window, limit, skip);
    }
    // Loki does not say when it hit the limit, so ask for one more line than we show.
    Found<List<LogLine>> read = loki.api().lines(query, window, limit + 1, Direction.BACKWARD);
    if (read.value().size() <= limit) {
      return new Page(read.value(), null, read.coverage());
    }
    Instant cut = read.value().getLast().time();
    List<LogLine> whole = read.value().stream().filter(line -> line.time().isAfter(cut)).toList();
    return whole.isEmpty()
        ? ofOneTime(
            loki, query, new Window(Collections.min(List.of(window.start(), cut)), cut), limit, 0)
        : new Page(whole, next(window, cut, 0), read.coverage());
  }

  private static Page ofOneTime(Loki loki, String query, Window window, int limit, int skip) {
    Instant time = window.end();
    int most = loki.settings().maxEntries();
    Found<List<LogLine>> read =
        loki.api().lines(query, new Window(time, time), most, Direction.BACKWARD);
    List<LogLine> all =
        read.value().stream().filter(line -> line.time().equals(time)).sorted(FIXED).toList();
    Next next =
        all.size() - skip > limit
            ? next(window, time, skip + limit)
            : window.length().isZero() ? null : next(window, time.minusNanos(1), 0);
    return new Page(
        all.stream().skip(skip).limit(limit).toList(),
        next,
        all.size() < most
            ? read.coverage()
            : read.coverage()
                .and(
                    Coverage.lacking(
                        Coverage.Gap.PARTIAL,
                        "At least "
                            + most
                            + " lines have the time "
                            + time
                            + ", and Loki gives no more than that. Narrow the query to reach the others.")));
  }

  /** Durations are written in whole milliseconds. Rounding up loses no line at the start. */
  private static Next next(Window window, Instant end, int skip) {
    Duration left =
        end.isAfter(window.start()) ? Duration.between(window.start(), end) : Duration.ZERO;
    return new Next(end, left.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS), skip);
  }
}
