package dev.signalbox.prometheus;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;

/** A plot's bottom edge, with a mark at round times in UTC, and the line of those times. */
record TimeAxis(String rule, String labels) {
  private static final int APART = 13;
  private static final List<Duration> ROUND =
      Stream.of(
              "1s 2s 5s 10s 15s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h 6h 12h 1d 2d 7d 14d 30d 90d 1y 1000y"
                  .split(" "))
          .map(Durations::parse)
          .toList();

  static TimeAxis of(Window window, int columns, LongToIntFunction column) {
    Duration least = window.length().multipliedBy(APART).dividedBy(columns);
    long tick =
        ROUND.stream()
            .filter(round -> round.compareTo(least) >= 0)
            .findFirst()
            .orElse(ROUND.getLast())
            .toMillis();
    char[] rule = "─".repeat(columns).toCharArray();
    StringBuilder labels = new StringBuilder();
    for (long at = Math.ceilDiv(window.start().toEpochMilli(), tick) * tick;
        at <= window.end().toEpochMilli();
        at += tick) {
      String pattern =
          at % Duration.ofDays(1).toMillis() == 0 && tick >= 60_000
              ? "MMM d"
              : tick < 60_000 ? "HH:mm:ss" : "HH:mm";
      String label =
          DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
              .format(Instant.ofEpochMilli(at).atZone(ZoneOffset.UTC));
      int mark = column.applyAsInt(at);
      int from = Math.max(0, Math.min(mark - label.length() / 2, columns - label.length()));
      if (labels.isEmpty() || from > labels.length()) {
        rule[mark] = '┬';
        labels.append(" ".repeat(from - labels.length())).append(label);
      }
    }
    return new TimeAxis(new String(rule), labels.toString());
  }
}
