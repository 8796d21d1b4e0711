package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/**
 * How far a series ranged. It shows what has no usual level to depart from: a slow climb, flapping,
 * or trouble that fills much of a short window.
 *
 * @param size from the lowest finite value to the highest
 * @param share that as a share of the largest value, at most 1
 * @param clear whether it is far more than the series moves from one sample to the next
 */
public record Swing(double size, double share, boolean clear) {
  static final int OCTAVES = 24;
  private static final double STEPS = 12;

  static Swing of(Series series) {
    double[] values = new double[series.size()];
    int count = 0;
    boolean infinite = false;
    for (int i = 0; i < values.length; i++) {
      infinite |= Double.isInfinite(series.value(i));
      if (Double.isFinite(series.value(i))) {
        values[count++] = series.value(i);
      }
    }
    if (count == 0) {
      return new Swing(0, 0, false);
    }
    DoubleSummaryStatistics all = Arrays.stream(values, 0, count).summaryStatistics();
    double size = Math.min(Double.MAX_VALUE, all.getMax() - all.getMin());
    if (infinite || size == 0) {
      return new Swing(size, infinite ? 1 : 0, infinite);
    }
    double share = Math.min(1, size / Math.max(all.getMax(), -all.getMin()));
    long small =
        IntStream.range(1, count)
            .filter(i -> Math.abs(values[i] - values[i - 1]) < size / STEPS)
            .count();
    return new Swing(size, share, count == 2 ? share >= 0.5 : 2 * small >= count - 1);
  }

  /** 0 for a share of a half or more, 1 for a quarter or more, and so on. */
  int octave() {
    return Math.clamp(-1L - Math.getExponent(share), 0, OCTAVES - 1);
  }
}
