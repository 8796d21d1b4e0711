package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;
import java.util.stream.IntStream;

/** Picks real samples from across a series so that its peaks survive. */
public final class Thinning {
  private Thinning() {}

  /**
   * At most {@code most} indices, ascending: both ends, and the lowest and highest of each stretch.
   */
  public static int[] indices(Series series, int most) {
    int size = series.size();
    if (size <= most) {
      return IntStream.range(0, size).toArray();
    }
    int stretches = Math.max(0, most - 2) / 2;
    IntStream.Builder kept = IntStream.builder().add(0).add(size - 1);
    for (long stretch = 0; stretch < stretches; stretch++) {
      int low = 1 + (int) (stretch * (size - 2) / stretches);
      int end = 1 + (int) ((stretch + 1) * (size - 2) / stretches);
      int high = end - 1;
      for (int i = low; i < end; i++) {
        low = series.value(i) < series.value(low) || Double.isNaN(series.value(low)) ? i : low;
        high = series.value(i) > series.value(high) || Double.isNaN(series.value(high)) ? i : high;
      }
      kept.add(low).add(high);
    }
    return kept.build().sorted().distinct().limit(most).toArray();
  }
}
