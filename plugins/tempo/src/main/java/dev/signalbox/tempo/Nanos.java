package dev.signalbox.tempo;

import dev.signalbox.toolkit.series.Numbers;

/** Spans of time as traces need them, from nanoseconds to hours. */
final class Nanos {
  private Nanos() {}

  static String format(long nanos) {
    if (nanos >= 1_000_000_000) {
      return Numbers.brief(nanos / 1e9) + "s";
    }
    return Numbers.brief(nanos / 1e6) + "ms";
  }
}
