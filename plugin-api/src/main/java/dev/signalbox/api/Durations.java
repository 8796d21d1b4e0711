package dev.signalbox.api;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one way that durations are written: {@code 500ms}, {@code 90s}, {@code 2h30m}, {@code 1.5h}.
 */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G(\\d{1,15}(?:\\.\\d{1,9})?)(ms|[smhHdwMy])");
  private static final long DAY = 86_400_000;
  private static final BigDecimal LONGEST = BigDecimal.valueOf(1000 * 365 * DAY);
  private static final List<String> WRITTEN = List.of("d", "h", "m", "s", "ms");

  private Durations() {}

  /**
   * Reads a duration. A month ({@code M}) is 30 days and a year 365.
   *
   * @throws Failure of kind {@code INVALID_ARGUMENT}, whose text starts with the quoted input
   */
  public static Duration parse(String text) {
    String bare = text.strip();
    BigDecimal total = BigDecimal.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(bare); part.find(); end = part.end()) {
      total =
          total.add(
              new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(millis(part.group(2)))));
    }
    String quoted = '"' + Text.shorten(text, 60) + '"';
    if (end == 0 && bare.matches("\\d{1,15}(\\.\\d{1,9})?")) {
      throw Failure.invalidArgument(
          quoted + " has no unit",
          "Write \"" + bare + "s\" for seconds; the other units are ms, m, h, d, w, M and y.");
    }
    if (end == 0 || end < bare.length()) {
      throw Failure.invalidArgument(
          quoted + " is not a duration", "Write it like 500ms, 90s, 2h30m, 1.5h, 7d or 2w.");
    }
    if (total.compareTo(LONGEST) > 0) {
      throw Failure.invalidArgument(quoted + " is over 1,000 years", "Give a shorter duration.");
    }
    return Duration.ofMillis(total.longValue());
  }

  /** Writes a duration, to the millisecond, in a form that PromQL and LogQL also read. */
  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    long left = Math.abs(duration.toMillis());
    for (String unit : WRITTEN) {
      if (left >= millis(unit)) {
        text.append(left / millis(unit)).append(unit);
        left %= millis(unit);
      }
    }
    return text.isEmpty() ? "0s" : text.toString();
  }

  private static long millis(String unit) {
    return switch (unit) {
      case "ms" -> 1;
      case "s" -> 1000;
      case "m" -> 60_000;
      case "h", "H" -> 3_600_000;
      case "d" -> DAY;
      case "w" -> 7 * DAY;
      case "M" -> 30 * DAY;
      default -> 365 * DAY;
    };
  }
}
