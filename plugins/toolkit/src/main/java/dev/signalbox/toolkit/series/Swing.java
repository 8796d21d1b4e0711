package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;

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
    double low = Double.MAX_VALUE;
    double high = -Double.MAX_VALUE;
    int count = 0;
    boolean infinite = false;
    for (int i = 0; i < values.length; i++) {
      double value = series.value(i);
      if (Double.isFinite(value)) {
        values[count++] = value;
        low = value < low ? value : low;
        high = value > high ? value : high;
      } else {
        infinite |= !Double.isNaN(value);
      }
    }
    if (count == 0) {
      return new Swing(0, 0, false);
    }

    double size = Math.min(Double.MAX_VALUE, high - low);
    if (infinite || size == 0) {
      return new Swing(size, infinite ? 1 : 0, infinite);
    }
    double share = Math.min(1, size / Math.max(high, -low));
    int small = 0;
    for (int i = 1; i < count; i++) {
      small += Math.abs(values[i] - values[i - 1]) < size / STEPS ? 1 : 0;
    }
    return new Swing(size, share, count == 2 ? share >= 0.5 : 2 * small >= count - 1);
  }

  /** 0 for a share of a half or more, 1 for a quarter or more, and so on. */
  int octave() {
    return Math.clamp(-1L - Math.getExponent(share), 0, OCTAVES - 1);
  }
}
