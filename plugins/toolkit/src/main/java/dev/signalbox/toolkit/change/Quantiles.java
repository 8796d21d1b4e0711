package dev.signalbox.toolkit.change;

import java.util.Arrays;

/** Order statistics in linear time. */
public final class Quantiles {
  private Quantiles() {}

  /** The median of a part of an array, which is left as it is. */
  public static double median(double[] values, int from, int to) {
    return select(Arrays.copyOfRange(values, from, to), 0.5);
  }

  /**
   * The standard deviation of noise with these absolute deviations, which a minority of outliers
   * does not move. It reorders the array.
   */
  static double width(double[] deviations) {
    double typical = select(deviations, 0.5);
    // The median is zero for counts that are mostly equal.
    return typical > 0 ? 1.4826 * typical : select(deviations, 0.8) / 1.28;
  }

  /** The value that this share of the others lie below. It reorders the array. */
  public static double select(double[] values, double share) {
    int rank = (int) (share * (values.length - 1));
    int low = 0;
    int high = values.length - 1;
    while (low < high) {
      double pivot = values[rank];
      int i = low;
      int j = high;
      while (i <= j) {
        while (values[i] < pivot) {
          i++;
        }
        while (values[j] > pivot) {
          j--;
        }
        if (i <= j) {
          double held = values[i];
          values[i++] = values[j];
          values[j--] = held;
        }
      }
      low = j < rank ? i : low;
      high = rank < i ? j : high;
    }
    return values[rank];
  }
}
