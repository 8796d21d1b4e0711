package dev.signalbox.toolkit.change;

import dev.signalbox.api.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** The finite samples of a series. */
final class Samples {
  final long[] millis;
  final double[] values;

  private Samples(long[] millis, double[] values) {
    this.millis = millis;
    this.values = values;
  }

  static Samples of(Series series) {
    long[] times = new long[series.size()];
    double[] finite = new double[series.size()];
    int count = 0;
    for (int i = 0; i < times.length; i++) {
      if (Double.isFinite(series.value(i))) {
        times[count] = series.millis(i);
        finite[count++] = series.value(i);
      }
    }
    return count == times.length
        ? new Samples(times, finite)
        : new Samples(Arrays.copyOf(times, count), Arrays.copyOf(finite, count));
  }

  int firstAfter(Instant time) {
    int found = Arrays.binarySearch(millis, time.toEpochMilli());
    return found >= 0 ? found + 1 : -found - 1;
  }

  Instant time(int index) {
    return Instant.ofEpochMilli(millis[index]);
  }

  /** The least time between two samples. */
  Duration step() {
    long least = Long.MAX_VALUE;
    for (int i = 1; i < millis.length; i++) {
      least = Math.min(least, millis[i] - millis[i - 1]);
    }
    return Duration.ofMillis(least);
  }
}
