package dev.signalbox.digest.findings;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Window;
import dev.signalbox.digest.report.Report;
import dev.signalbox.toolkit.Severity;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a report covers, and how it writes times.
 *
 * @param owedSince where it should start, which may be further back than it reads
 */
public record Scope(Report.Type type, Instant owedSince, Window period, ZoneId zone) {
  /** A month, and the hour that daylight saving may add. */
  private static final Duration LONGEST = Duration.ofDays(31).plusHours(2);

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH);

  /** A digest goes on from the last, or else covers a day. Trends cover a week. */
  public static Scope of(
      Report.Type type, @Nullable Instant coveredUntil, Instant now, ZoneId zone) {
    Instant since =
        type == Report.Type.TRENDS
            ? now.minus(Duration.ofDays(7))
            : coveredUntil == null || coveredUntil.isAfter(now)
                ? now.minus(Duration.ofDays(1))
                : coveredUntil;
    return new Scope(
        type, since, new Window(Collections.max(List.of(since, now.minus(LONGEST))), now), zone);
  }

  /** That the period was too long to read, if it was. */
  public List<Line> shortfall() {
    return owedSince.equals(period.start())
        ? List.of()
        : List.of(
            Line.unread(
                Severity.INFO,
                "The time from "
                    + time(owedSince)
                    + " to this report's start is too long ago, and was not read."));
  }

  /**
   * The period before, and at least a day: a shorter one would make the daily rhythm look like
   * news.
   */
  public Window before() {
    return new Window(
        period.start().minus(Collections.max(List.of(period.length(), Duration.ofDays(1)))),
        period.start().minusMillis(1));
  }

  /** How far back alerts are looked at. */
  public Window alerts() {
    return isTrends() ? both() : period;
  }

  Window both() {
    return new Window(before().start(), period.end());
  }

  boolean isTrends() {
    return type == Report.Type.TRENDS;
  }

  String time(Instant time) {
    return TIME.format(time.atZone(zone));
  }

  /** A length to its two largest units. */
  static String length(Duration length) {
    ChronoUnit unit =
        length.toDays() > 0
            ? ChronoUnit.HOURS
            : length.toMinutes() > 0 ? ChronoUnit.MINUTES : ChronoUnit.SECONDS;
    return Durations.format(length.truncatedTo(unit));
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
