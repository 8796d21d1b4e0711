package dev.signalbox.toolkit.series;

import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Presence;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;

/** Counts when series stop and appear, to tell one that failed from the churn around it. */
final class Absences {
  private static final int SLOTS = 48;

  private final long start;
  private final long slotMillis;
  private final long[] stops = new long[SLOTS];
  private final long[] starts = new long[SLOTS];
  private long stopped;
  private long appeared;
  private long holed;

  Absences(Window window, Duration step) {
    start = window.start().toEpochMilli();
    slotMillis = Math.max(step.toMillis(), window.length().toMillis() / SLOTS);
  }

  void add(Presence presence) {
    if (presence.stopped() != null) {
      stopped++;
      stops[slot(presence.stopped())]++;
    }
    if (presence.appeared() != null) {
      appeared++;
      starts[slot(presence.appeared())]++;
    }
    holed += presence.gaps() == 0 ? 0 : 1;
  }

  long stopped() {
    return stopped;
  }

  /** From 0 to 1: how far this series' absence sets it apart among {@code total}. */
  double weight(Presence presence, long total) {
    // A series of errors may exist only for the few samples of an incident.
    double weight =
        presence.appeared() != null && (presence.regular() || presence.gaps() == 0)
            ? 0.3 * Ranking.rarity(appeared, total) * turnover(presence.appeared())
            : 0;
    if (presence.regular() && presence.gaps() > 0) {
      weight = Math.max(weight, 0.4 * Ranking.rarity(holed, total));
    }
    if (presence.regular() && presence.stopped() != null) {
      long together = around(stops, presence.stopped());
      double alone = 0.5 * Ranking.rarity(together, total) / together;
      weight =
          Math.max(
              weight,
              0.8 * Math.max(Ranking.rarity(stopped, total), alone) * turnover(presence.stopped()));
    }
    return weight;
  }

  /** Several series that end as about as many begin were replaced, as in a rollout. */
  private double turnover(Instant time) {
    long ended = around(stops, time);
    long began = around(starts, time);
    return Math.min(ended, began) >= Math.max(3, 0.75 * Math.max(ended, began)) ? 0.2 : 1;
  }

  private long around(long[] counts, Instant time) {
    int slot = slot(time);
    return Arrays.stream(counts, Math.max(0, slot - 1), Math.min(SLOTS, slot + 2)).sum();
  }

  private int slot(Instant time) {
    return Math.clamp((time.toEpochMilli() - start) / slotMillis, 0, SLOTS - 1);
  }
}
