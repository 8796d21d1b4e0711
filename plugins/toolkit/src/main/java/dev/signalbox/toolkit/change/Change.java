package dev.signalbox.toolkit.change;

import java.time.Instant;

/**
 * The most unusual thing that a series' values did.
 *
 * @param score zero when nothing stands out from the series' own noise; about 1 when something
 *     barely does, and at most {@link #HIGHEST}. It has no unit, so series of any kind compare.
 * @param onset the first sample of the change
 * @param peak the sample furthest from the usual level
 * @param usual the level apart from the change
 * @param level the value at the peak of a spike or dip; the new level after a rise or drop
 */
public record Change(
    Kind kind, double score, Instant onset, Instant peak, double usual, double level) {
  public static final double HIGHEST = 5;

  /** A spike or a dip passes; a rise or a drop stays. */
  public enum Kind {
    NONE,
    SPIKE,
    DIP,
    RISE,
    DROP
  }

  public boolean isUnusual() {
    return kind != Kind.NONE;
  }

  /** How far it went, in the series' unit. */
  public double size() {
    return Math.abs(level - usual);
  }

  Change notBefore(Instant time) {
    return onset.isBefore(time) ? new Change(kind, score, time, peak, usual, level) : this;
  }
}
