package dev.signalbox.toolkit.change;

import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A stretch in which events, such as the log lines of one template, came faster than in a baseline.
 * It is for events too few to make a series: five in an hour may be news or chance.
 *
 * @param onset its first event
 * @param end its last event
 * @param count its events
 * @param before the baseline's events
 * @param ratio its rate over the baseline's; infinite if the baseline had none
 * @param strength 1 when chance barely fails to explain it, and one more for each doubling
 */
public record Surge(
    Instant onset, Instant end, int count, int before, double ratio, double strength) {
  private static final int SLOTS = 120;
  private static final int BASELINE_SLOTS = 20;

  /**
   * The logarithm of a likelihood ratio that steady random events reach in under one window in 100.
   */
  private static final double THRESHOLD = 9.5;

  /**
   * The least likely stretch after {@code split}, if the events of the span up to it do not explain
   * it.
   */
  public static Optional<Surge> of(List<Instant> events, Window span, Instant split) {
    long[] later =
        events.stream().filter(split::isBefore).mapToLong(Instant::toEpochMilli).sorted().toArray();
    int before = events.size() - later.length;
    double baseline = Math.max(1, Duration.between(span.start(), split).toMillis());
    // No stretch counts as shorter than a slot, since one fault often writes several lines at once.
    double slot = Math.max(30_000, Duration.between(split, span.end()).toMillis() / (double) SLOTS);
    double clumping = clumping(events, span.start(), split);
    int stride = 1 + later.length / (4 * SLOTS);
    Surge best = null;
    double highest = THRESHOLD;
    for (int i = 0; i < later.length; i += stride) {
      for (int j = later.length - 1; j >= i + 2; j -= stride) {
        int count = j - i + 1;
        double length = later[j] - later[i] + slot;
        double ratio = count / length / (before / baseline);
        double pooled = (count + before) / (length + baseline);
        double unlikely =
            ratio < 3
                ? 0
                : (term(count, pooled * length) + term(before, pooled * baseline)) / clumping;
        if (unlikely > highest) {
          highest = unlikely;
          double strength = 1 + Math.log(unlikely / THRESHOLD) / Math.log(2);
          best =
              before == 0
                  ? new Surge(
                      Instant.ofEpochMilli(later[0]),
                      Instant.ofEpochMilli(later[later.length - 1]),
                      later.length,
                      0,
                      ratio,
                      strength)
                  : new Surge(
                      Instant.ofEpochMilli(later[i]),
                      Instant.ofEpochMilli(later[j]),
                      count,
                      before,
                      ratio,
                      strength);
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private static double term(int seen, double expected) {
    return seen == 0 ? 0 : seen * Math.log(seen / expected);
  }

  /**
   * The variance of the baseline's counts over their mean: 1 for independent events, more for
   * bursts.
   */
  private static double clumping(List<Instant> events, Instant start, Instant split) {
    double[] counts = new double[BASELINE_SLOTS];
    long length = Duration.between(start, split).toMillis() + 1;
    for (Instant event : events) {
      if (!event.isAfter(split)) {
        counts[
            Math.clamp(
                Duration.between(start, event).toMillis() * BASELINE_SLOTS / length,
                0,
                BASELINE_SLOTS - 1)]++;
      }
    }
    double mean = Arrays.stream(counts).sum() / BASELINE_SLOTS;
    return mean == 0
        ? 1
        : Math.max(
            1,
            Arrays.stream(counts).map(count -> (count - mean) * (count - mean)).sum()
                / (BASELINE_SLOTS - 1)
                / mean);
  }
}
