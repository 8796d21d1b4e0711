package dev.signalbox.api;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The capability of a source that has time series. */
public interface Metrics extends Source {
  /**
   * A query that the operator named in the source's settings.
   *
   * @param query the expression, in the backend's own language
   */
  record Query(
      @Doc("Name by which callers and the digest know the query") String name,
      @Doc("The expression, in the source's own language") String query,
      @Doc("Unit of the values, for reports") @Nullable String unit) {}

  /** The configured queries. It does no I/O. */
  List<Query> queries();

  /** Evaluates an expression at each step of the window, handing over each series as it arrives. */
  Coverage series(String query, Window window, Duration step, Consumer<Series> sink);
}
