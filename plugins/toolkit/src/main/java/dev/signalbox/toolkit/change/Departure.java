package dev.signalbox.toolkit.change;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stretch in which a series left the level of its baseline.
 *
 * @param change its onset may lie in the baseline
 * @param end the last sample that was at least half as far out; null if that is the series' last
 * @param length how long it was at least half as far out
 * @param climb how long it took to get half as far out
 * @param widths how many widths of the baseline's noise it went; infinite if there was no noise
 * @param precedents how often the baseline did much the same
 */
public record Departure(
    Change change,
    @Nullable Instant end,
    Duration length,
    Duration climb,
    double widths,
    int precedents) {
  public boolean isUpward() {
    return change.level() > change.usual();
  }
}
