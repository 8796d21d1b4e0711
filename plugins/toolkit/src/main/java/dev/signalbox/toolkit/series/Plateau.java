package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Change.Kind;
import java.util.stream.IntStream;

/** A rise that fell back as sharply has passed: it is a long spike, and its end is no drop. */
final class Plateau {
  /** The samples that an edge may take, as when a rate smooths it. */
  private static final int EDGE = 5;

  private Plateau() {}

  /** The spike or dip of which the change is one edge; or else the change itself. */
  static Change around(Change change, Series series) {
    if (change.kind() != Kind.RISE && change.kind() != Kind.DROP) {
      return change;
    }
    int[] at =
        IntStream.range(0, series.size()).filter(i -> Double.isFinite(series.value(i))).toArray();
    double opening = series.value(at[0]);
    boolean ending = Math.abs(opening - change.level()) < Math.abs(opening - change.usual());
    double base = ending ? change.level() : change.usual();
    double height = (ending ? change.usual() : change.level()) - base;
    double[] shares =
        IntStream.of(at).mapToDouble(i -> (series.value(i) - base) / height).toArray();
    int[] out = IntStream.range(0, at.length).filter(i -> Math.abs(shares[i]) > 0.5).toArray();
    if (out.length == 0) {
      return change;
    }
    int first = out[0];
    int last = out[out.length - 1];
    int peak = IntStream.of(out).reduce(first, (a, b) -> shares[b] > shares[a] ? b : a);
    boolean passed =
        first > 0
            && last < at.length - 1
            && last - first + 1 == out.length
            && shares[peak] > 0.5
            && shares[Math.max(0, first - EDGE)] < 0.25
            && shares[Math.min(at.length - 1, last + EDGE)] < 0.25;
    return passed
        ? new Change(
            height > 0 ? Kind.SPIKE : Kind.DIP,
            change.score(),
            series.time(at[first]),
            series.time(at[peak]),
            base,
            series.value(at[peak]))
        : change;
  }
}
