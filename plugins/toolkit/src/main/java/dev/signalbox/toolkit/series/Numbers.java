package dev.signalbox.toolkit.series;

import java.math.BigDecimal;
import java.math.MathContext;

/** Values as summaries print them. */
public final class Numbers {
  private Numbers() {}

  /** Four significant digits, and every digit before the point. */
  public static String brief(double value) {
    return brief(value, 4);
  }

  /** As {@link #brief(double)}, with more digits where four would hide the series' whole swing. */
  static String brief(double value, Swing swing) {
    return brief(
        value,
        swing.share() == 0
            ? 4
            : Math.clamp(3 + (long) Math.ceil(-Math.log10(swing.share())), 4, 12));
  }

  private static String brief(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
    }
    double size = Math.abs(value);
    if (size >= Math.pow(10, digits - 1) && size < 1e15) {
      return Long.toString(Math.round(value));
    }
    BigDecimal rounded =
        BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
    return size >= 1e15 || (size < 1e-6 && size > 0)
        ? rounded.toString().replace('E', 'e')
        : rounded.toPlainString();
  }
}
