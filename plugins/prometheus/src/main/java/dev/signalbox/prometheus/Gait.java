package dev.signalbox.prometheus;

import dev.signalbox.api.Series;

/** How a series of no known type moves, which tells a counter from a gauge. */
enum Gait {
  STILL,
  /** It grows from the start, and falls only at a rare reset. */
  COUNTS,
  /** It moves too seldom to tell. */
  STEPS,
  /** It falls as no counter does. */
  WANDERS;

  static Gait of(Series series) {
    int early = 0;
    int rises = 0;
    int falls = 0;
    for (int i = 1; i < series.size(); i++) {
      rises += series.value(i) > series.value(i - 1) ? 1 : 0;
      falls += series.value(i) < series.value(i - 1) ? 1 : 0;
      early = i <= series.size() / 3 ? rises : early;
    }
    if (early >= 2 && rises >= 4 && falls <= rises / 15) {
      return COUNTS;
    }
    return rises + falls == 0 ? STILL : falls <= 3 + rises / 15 ? STEPS : WANDERS;
  }
}
