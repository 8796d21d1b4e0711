package dev.signalbox.toolkit.series;

import java.math.BigDecimal;
import java.math.MathContext;

/** Values as summaries print them. */
public final class Numbers {
  private Numbers() {}

  /** Four significant digits, and every digit before the point. */
  public static String brief(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
    }
    double size = Math.abs(value);
    if (size >= 1000 && size < 1e15) {
      return Long.toString(Math.round(value));
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(4)).stripTrailingZeros();
    return size >= 1e15 || (size < 1e-6 && size > 0)
        ? rounded.toString().replace('E', 'e')
        : rounded.toPlainString();
  }
}
