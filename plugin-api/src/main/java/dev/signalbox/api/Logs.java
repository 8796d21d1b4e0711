package dev.signalbox.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The capability of a source that has log lines. All text has been through its {@link Cleaner}. */
public interface Logs extends Source {
  /**
   * One log line.
   *
   * @param level in capitals, such as {@code ERROR}; empty if unknown
   * @param service empty if unknown
   * @param labels what else tells where it came from, such as the pod
   */
  record Line(
      Instant time, String level, String service, String message, Map<String, String> labels) {}

  /**
   * Which lines to read.
   *
   * @param query a filter in the backend's own language; null for the source's default
   * @param index where to look, for a backend that has indices; others refuse a value
   */
  record Filter(Window window, @Nullable String query, @Nullable String index) {
    /** The source's default lines in a window. */
    public static Filter of(Window window) {
      return new Filter(window, null, null);
    }
  }

  /** Up to {@code limit} lines of one trace, oldest first. If there are more, it is a sample. */
  Found<List<Line>> trace(String traceId, Window window, int limit);

  /**
   * Every line if there are at most {@code limit}; else a sample that covers the whole window, with
   * the gap {@code SAMPLED}.
   */
  Found<List<Line>> sample(Filter filter, int limit);

  /** As {@link #sample}, of error and fatal lines alone, so that common lines cannot hide them. */
  Found<List<Line>> errors(Filter filter, int limit);

  /**
   * As {@link #errors}, without the lines that hold any of the phrases, so that a storm of one
   * error cannot hide another. Empty if the source cannot leave lines out.
   */
  default Optional<Found<List<Line>>> errorsWithout(
      Filter filter, List<String> phrases, int limit) {
    return Optional.empty();
  }

  /** How many lines there are. */
  Found<Long> count(Filter filter);
}
