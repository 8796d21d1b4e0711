package dev.signalbox.toolkit.change;

import dev.signalbox.api.Series;
import dev.signalbox.toolkit.change.Change.Kind;
import java.time.Instant;
import java.util.Arrays;

/**
 * Finds a series' change. A change counts by how far it stands out from that series' own noise and
 * by how large a share of its level it is, so a series that is always high, or always jumpy, has
 * none.
 */
public final class Changes {
  /** The noise widths that a change must reach. The largest of 1,500 normal samples is under 4. */
  private static final double THRESHOLD = 5;

  private static final int FEWEST = 3;
  private static final int WIDEST = 20;

  private final long[] millis;
  private final double[] values;

  private Changes(Series series) {
    long[] times = new long[series.size()];
    double[] finite = new double[series.size()];
    int count = 0;
    for (int i = 0; i < times.length; i++) {
      if (Double.isFinite(series.value(i))) {
        times[count] = series.millis(i);
        finite[count++] = series.value(i);
      }
    }
    millis = times;
    values = count == finite.length ? finite : Arrays.copyOf(finite, count);
  }

  /** The change within a series, most of which is taken to be usual. */
  public static Change within(Series series) {
    Changes samples = new Changes(series);
    int count = samples.values.length;
    if (count < FEWEST) {
      return samples.none();
    }
    Change excursion = samples.excursion(count, 0);
    Change shift = samples.shift();
    boolean passing = excursion.kind() == Kind.SPIKE || excursion.kind() == Kind.DIP;
    // The two ends of a long spike are also shifts, and the spike says more.
    return shift.score() > excursion.score() * (passing ? 1.5 : 1) ? shift : excursion;
  }

  /** The change after {@code split}, measured against the samples up to it. */
  public static Change since(Series series, Instant split) {
    Changes samples = new Changes(series);
    int found = Arrays.binarySearch(samples.millis, 0, samples.values.length, split.toEpochMilli());
    int first = found >= 0 ? found + 1 : -found - 1;
    return first < FEWEST || first == samples.values.length
        ? samples.none()
        : samples.excursion(first, first);
  }

  private Change none() {
    double usual = values.length == 0 ? Double.NaN : Quantiles.median(values, 0, values.length);
    return change(Kind.NONE, 0, 0, 0, usual, usual);
  }

  /**
   * The furthest that the samples from {@code from} on get from the level of the first {@code
   * baseline}.
   */
  private Change excursion(int baseline, int from) {
    double usual = Quantiles.median(values, 0, baseline);
    double[] distances = new double[baseline];
    for (int i = 0; i < baseline; i++) {
      distances[i] = Math.abs(values[i] - usual);
    }
    double noise = noise(distances);
    int peak = from;
    for (int i = from; i < values.length; i++) {
      peak = Math.abs(values[i] - usual) > Math.abs(values[peak] - usual) ? i : peak;
    }
    double height = values[peak] - usual;
    double score = score(usual, values[peak], noise);
    if (score == 0) {
      return change(Kind.NONE, 0, peak, peak, usual, values[peak]);
    }
    double edge = Math.max(0.1, Math.min(0.5, 3 * noise / Math.abs(height)));
    int start = peak;
    int end = peak;
    while (start > from && (values[start - 1] - usual) / height > edge) {
      start--;
    }
    while (end + 1 < values.length && (values[end + 1] - usual) / height > edge) {
      end++;
    }
    if (end == values.length - 1 && end - start + 1 >= FEWEST) {
      return change(
          height > 0 ? Kind.RISE : Kind.DROP,
          score,
          start,
          peak,
          usual,
          Quantiles.median(values, start, end + 1));
    }
    if (start == 0 && end + 1 >= FEWEST) {
      // Unusual from the first sample on: what happened is that it ended.
      return change(
          height > 0 ? Kind.DROP : Kind.RISE,
          score,
          end + 1,
          end + 1,
          Quantiles.median(values, 0, end + 1),
          usual);
    }
    return change(height > 0 ? Kind.SPIKE : Kind.DIP, score, start, peak, usual, values[peak]);
  }

  /**
   * The sharpest step between two neighbouring stretches. A slow cycle or a steady climb has none.
   */
  private Change shift() {
    int width = Math.clamp(values.length / 12, FEWEST, WIDEST);
    if (values.length < 4 * width) {
      return none();
    }
    double[] steps = new double[values.length - 2 * width + 1];
    double step = 0;
    for (int i = 0; i < width; i++) {
      step += values[width + i] - values[i];
    }
    int best = 0;
    for (int i = 0; i < steps.length; i++) {
      steps[i] = Math.abs(step) / width;
      best = steps[i] > steps[best] ? i : best;
      if (i + 1 < steps.length) {
        step += values[i + 2 * width] - 2 * values[i + width] + values[i];
      }
    }
    int at = best + width;
    double before = Quantiles.median(values, best, at);
    double after = Quantiles.median(values, at, at + width);
    // A step of its own fills two widths, so only the median of the steps is free of it.
    double score = score(before, after, 1.4826 * Quantiles.select(steps, 0.5));
    int onset = at;
    while (score > 0
        && onset > best + 1
        && (values[onset - 1] - before) / (after - before) > 0.25) {
      onset--;
    }
    return change(
        score == 0 ? Kind.NONE : after > before ? Kind.RISE : Kind.DROP,
        score,
        onset,
        at,
        before,
        after);
  }

  /**
   * The width of the noise, as a standard deviation. The upper quantile catches noise that comes in
   * bursts.
   */
  private static double noise(double[] distances) {
    return Math.max(
        1.4826 * Quantiles.select(distances, 0.5), Quantiles.select(distances, 0.9) / 1.645);
  }

  private static double score(double usual, double level, double noise) {
    double size = Math.abs(level - usual);
    double share = size / Math.max(Math.abs(usual), Math.abs(level));
    if (!(share >= 0.02) || size < THRESHOLD * noise) {
      return 0;
    }
    return Math.min(Change.HIGHEST, 1 + Math.log(size / (THRESHOLD * noise)) / Math.log(2))
        * Math.sqrt(Math.min(1, share));
  }

  private Change change(Kind kind, double score, int onset, int peak, double usual, double level) {
    return values.length == 0
        ? new Change(kind, 0, Instant.EPOCH, Instant.EPOCH, usual, level)
        : new Change(
            kind,
            score,
            Instant.ofEpochMilli(millis[onset]),
            Instant.ofEpochMilli(millis[peak]),
            usual,
            level);
  }
}
