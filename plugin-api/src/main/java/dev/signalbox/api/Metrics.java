package dev.signalbox.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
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

  /** What a metric's samples are. */
  enum Type {
    /** A total that only grows. */
    COUNTER,
    /** A level. */
    GAUGE,
    /** Counted observations: a histogram or a summary, under its family's name. */
    HISTOGRAM,
    /** Neither the backend nor the name says. */
    UNKNOWN
  }

  /** A metric that a source has. */
  record Metric(String name, Type type) {}

  /** What a {@link Signal} shows of its metric. */
  enum Measure {
    /** A gauge's own value. */
    LEVEL,
    /** A counter's increase, or a histogram's observations, per second. */
    RATE,
    /** The share of the rate that a status label marks as failed, from 0 to 1. */
    ERROR_RATIO,
    /** The size of a histogram's typical observation, such as the mean latency. */
    OBSERVED
  }

  /**
   * One measure of one metric, over one group of its series.
   *
   * @param query an expression that gives this series, in the backend's own language
   * @param series labelled with what the group has in common
   */
  record Signal(String metric, Measure measure, String query, Series series) {}

  /**
   * A condition on a label.
   *
   * @param operator {@code =}, {@code !=}, {@code =~} or {@code !~}, as in PromQL
   */
  record Matcher(String label, String operator, String value) {}

  /**
   * What a survey covers.
   *
   * @param groupBy labels that may name a group, best first. Series are grouped by those that tell
   *     them apart; by the last, which is the finest, only if no other does.
   * @param keep labels that also separate groups, where series have them
   */
  record Scope(
      Window window, Duration step, List<Matcher> match, List<String> groupBy, List<String> keep) {}

  /** What a source has within a {@link Scope}. Several threads may read it at once. */
  interface Survey {
    /** The metrics. It does no I/O. */
    List<Metric> metrics();

    /** Reads some of them in as few requests as it can, handing over each signal as it arrives. */
    Coverage read(List<Metric> batch, Consumer<Signal> sink);
  }

  /** The configured queries. It does no I/O. */
  List<Query> queries();

  /** Evaluates an expression at each step of the window, handing over each series as it arrives. */
  Coverage series(String query, Window window, Duration step, Consumer<Series> sink);

  /**
   * Finds out which metrics there are, with no configured query. By default a source cannot, and is
   * known by its {@link #queries} alone.
   */
  default Optional<Found<Survey>> survey(Scope scope) {
    return Optional.empty();
  }
}
