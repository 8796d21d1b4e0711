package dev.signalbox.host.bind;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one grammar of times. */
public final class Times {
  /** What every time argument says of its form. */
  public static final String HELP = "RFC 3339 with zone, now, now-30m, -30m, now-1d/d or epoch.";

  private static final int LONGEST = 80;
  private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59Z");
  private static final Pattern EPOCH = Pattern.compile("\\d{1,19}(\\.\\d{1,9})?");
  private static final Pattern ZONELESS = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([Tt ][\\d:.]+)?");
  private static final Pattern STEP =
      Pattern.compile("\\G\\s*(?:([+-])\\s*([\\w.]+)|/([smhHdwMy]))");

  private Times() {}

  /** Reads any form. Rounding goes down, in UTC; whole months and years follow the calendar. */
  public static Instant parse(String text, Instant now) {
    String bare = text.strip();
    if (bare.length() > LONGEST) {
      throw notATime(text);
    }
    boolean named = bare.regionMatches(true, 0, "now", 0, 3);
    if (!named && !bare.startsWith("-") && !bare.startsWith("+")) {
      // Read as seconds, a bare 30 or 20260101 would silently mean 1970; as millis, 202601011200 is
      // 1976.
      if (bare.matches("[1-9]\\d{0,7}|20\\d{10}(\\d\\d)?")) {
        throw notATime(text);
      }
      return absolute(bare);
    }
    String steps = named ? bare.substring(3) : bare;
    ZonedDateTime time = now.atZone(ZoneOffset.UTC);
    int end = 0;
    for (Matcher step = STEP.matcher(steps); step.find(); end = step.end()) {
      time =
          step.group(3) == null
              ? shift(time, step.group(1).equals("-") ? -1 : 1, step.group(2))
              : round(time, step.group(3));
    }
    if (end < steps.length()) {
      throw notATime(text);
    }
    return bounded(time.toInstant(), text);
  }

  /** Reads RFC 3339, or an epoch number whose unit its size tells. */
  static Instant absolute(String text) {
    if (EPOCH.matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text);
      int digits = number.precision() - number.scale();
      BigDecimal seconds =
          number.movePointLeft(digits <= 11 ? 0 : digits <= 14 ? 3 : digits <= 17 ? 6 : 9);
      return bounded(
          Instant.ofEpochSecond(
              seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue()),
          text);
    }
    try {
      return bounded(OffsetDateTime.parse(text.replace(' ', 'T')).toInstant(), text);
    } catch (DateTimeException e) {
      if (ZONELESS.matcher(text).matches()) {
        throw Failure.invalidArgument(
            Scalars.quote(text) + " has no time zone, so it could be hours off",
            "Write it like 2026-01-01T08:00:00Z or 2026-01-01T09:00:00+01:00.");
      }
      throw notATime(text);
    }
  }

  private static ZonedDateTime shift(ZonedDateTime time, int sign, String amount) {
    Duration duration = Durations.parse(amount);
    char unit = amount.charAt(amount.length() - 1);
    if ((unit == 'M' || unit == 'y') && amount.matches("\\d+.")) {
      long count = sign * Long.parseLong(amount, 0, amount.length() - 1, 10);
      return unit == 'M' ? time.plusMonths(count) : time.plusYears(count);
    }
    return time.plus(duration.multipliedBy(sign));
  }

  private static ZonedDateTime round(ZonedDateTime time, String unit) {
    ZonedDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case "s" -> time.truncatedTo(ChronoUnit.SECONDS);
      case "m" -> time.truncatedTo(ChronoUnit.MINUTES);
      case "h", "H" -> time.truncatedTo(ChronoUnit.HOURS);
      case "w" -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
      case "M" -> day.withDayOfMonth(1);
      case "y" -> day.withDayOfYear(1);
      default -> day;
    };
  }

  private static Instant bounded(Instant time, String text) {
    if (time.isAfter(LAST) || time.isBefore(FIRST)) {
      throw notATime(text);
    }
    return time;
  }

  private static Failure notATime(String text) {
    return Failure.invalidArgument(Scalars.quote(text) + " is not a time", "Use " + HELP);
  }
}
