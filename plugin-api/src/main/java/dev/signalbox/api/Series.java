package dev.signalbox.api;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;

/** One time series: its labels and its samples in order of time. A value may be NaN or infinite. */
public final class Series {
  private final Map<String, String> labels;
  private final long[] millis;
  private final double[] values;

  private Series(Map<String, String> labels, long[] millis, double[] values) {
    this.labels = labels;
    this.millis = millis;
    this.values = values;
  }

  /**
   * Makes a series that owns the map and the arrays; do not change them afterwards.
   *
   * @param millis the samples' times since the epoch, ascending
   */
  public static Series of(Map<String, String> labels, long[] millis, double[] values) {
    if (millis.length != values.length) {
      throw new IllegalArgumentException(millis.length + " times for " + values.length + " values");
    }
    return new Series(Collections.unmodifiableMap(labels), millis, values);
  }

  /** The same samples under other labels. It owns the map. */
  public Series labelled(Map<String, String> others) {
    return of(others, millis, values);
  }

  /** The labels. A metric's name is under {@code __name__}. */
  public Map<String, String> labels() {
    return labels;
  }

  /** The number of samples. */
  public int size() {
    return values.length;
  }

  /** A sample's time, in milliseconds since the epoch. */
  public long millis(int index) {
    return millis[index];
  }

  /** A sample's time. */
  public Instant time(int index) {
    return Instant.ofEpochMilli(millis[index]);
  }

  /** A sample's value. */
  public double value(int index) {
    return values[index];
  }
}
