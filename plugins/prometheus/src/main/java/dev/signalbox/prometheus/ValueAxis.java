package dev.signalbox.prometheus;

import dev.signalbox.api.Series;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A plot's vertical scale: round values, each in the middle of its row.
 *
 * @param low the value of the bottom row
 * @param tick the distance between labels
 */
record ValueAxis(BigDecimal low, BigDecimal tick, int ticks, double bottom, double top) {
  private static final int MOST_TICKS = 5;
  private static final int ROWS = 15;

  static ValueAxis around(List<Series> all) {
    DoubleSummaryStatistics range =
        all.stream()
            .flatMapToDouble(series -> IntStream.range(0, series.size()).mapToDouble(series::value))
            .filter(Double::isFinite)
            .summaryStatistics();
    BigDecimal min = BigDecimal.valueOf(range.getCount() == 0 ? 0 : range.getMin());
    BigDecimal max = BigDecimal.valueOf(range.getCount() == 0 ? 1 : range.getMax());
    if (min.compareTo(max) == 0) {
      // A flat line is shown against zero.
      max = min.signum() == 0 ? BigDecimal.ONE : max.max(BigDecimal.ZERO);
      min = min.min(BigDecimal.ZERO);
    }
    BigDecimal span = max.subtract(min);
    for (int power = span.precision() - span.scale() - 2; ; power++) {
      for (int digit : new int[] {1, 2, 5}) {
        BigDecimal tick = BigDecimal.valueOf(digit).scaleByPowerOfTen(power);
        BigDecimal first = min.divide(tick, 0, RoundingMode.FLOOR);
        BigDecimal last = max.divide(tick, 0, RoundingMode.CEILING);
        int ticks = last.subtract(first).intValue();
        if (ticks <= MOST_TICKS) {
          return new ValueAxis(
              first.multiply(tick),
              tick,
              ticks,
              finite(first.multiply(tick)),
              finite(last.multiply(tick)));
        }
      }
    }
  }

  int rows() {
    return ticks * (ROWS / ticks) + 1;
  }

  /** The label of a row, counted from the top; empty between ticks. */
  String label(int row) {
    int each = ROWS / ticks;
    if (row % each != 0) {
      return "";
    }
    BigDecimal value =
        low.add(tick.multiply(BigDecimal.valueOf(ticks - row / each))).stripTrailingZeros();
    return Math.abs(tick.scale()) > 12 ? value.toString().replace('E', 'e') : value.toPlainString();
  }

  int width() {
    return IntStream.range(0, rows()).map(row -> label(row).length()).max().orElse(0);
  }

  /** How many dots, of four a row, a value lies from the top. */
  int down(double value) {
    double share = (top / 2 - value / 2) / (top / 2 - bottom / 2);
    return Math.clamp((long) (2 + share * 4 * (rows() - 1)), 0, 4 * rows() - 1);
  }

  private static double finite(BigDecimal value) {
    return Math.clamp(value.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE);
  }
}
