package dev.signalbox.toolkit.change;

import dev.signalbox.api.Series;
import dev.signalbox.toolkit.change.Change.Kind;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds a series' change. A change counts by how far it stands out from that series' own noise and
 * by how large a share of its level it is, so a series that is always high, or always jumpy, has
 * none.
 */
public final class Changes {
  /** The noise widths that a change must reach. The largest of 1,500 normal samples is under 4. */
  private static final double THRESHOLD = 5;

  static final int FEWEST = 3;
  private static final int WIDEST = 20;

  /** What a series does more often than this is its habit, as with sparse counts. */
  private static final int MOST_RUNS = 5;

  private final long[] millis;
  private final double[] values;

  private Changes(Series series) {
    Samples samples = Samples.of(series);
    millis = samples.millis;
    values = samples.values;
  }

  /** The change within a series, most of which is taken to be usual. */
  public static Change within(Series series) {
    Changes samples = new Changes(series);
    int count = samples.values.length;
    if (count < FEWEST) {
      return samples.none();
    }
    Change excursion = samples.excursion();
    int width = Math.clamp(count / 12, FEWEST, WIDEST);
    Change shift = samples.shift(width);
    if (!shift.isUnusual() && !excursion.isUnusual()) {
      // A steep cycle moves far within a wide stretch.
      return samples.shift(Math.max(FEWEST, width / 3));
    }
    boolean passing = excursion.kind() == Kind.SPIKE || excursion.kind() == Kind.DIP;
    // The two ends of a long spike are also shifts, and the spike says more.
    return shift.score() > excursion.score() * (passing ? 1.5 : 1) ? shift : excursion;
  }

  /** The change after {@code split}, measured against the samples up to it. */
  public static Change since(Series series, Instant split) {
    return departures(series, split).stream()
        .filter(departure -> departure.precedents() < 2)
        .map(departure -> departure.change().notBefore(split))
        .max(Comparator.comparingDouble(Change::score))
        .orElseGet(() -> new Changes(series).none());
  }

  /**
   * Each way in which the samples after {@code split} leave the level of those up to it: the
   * highest, the highest that held for a while and the highest that lasted, up and down.
   */
  public static List<Departure> departures(Series series, Instant split) {
    Samples samples = Samples.of(series);
    int first = samples.firstAfter(split);
    return first < FEWEST || first == samples.values.length
        ? List.of()
        : new Baseline(samples, first).departures();
  }

  private Change none() {
    double usual = values.length == 0 ? Double.NaN : Quantiles.median(values, 0, values.length);
    return change(Kind.NONE, 0, 0, 0, usual, usual);
  }

  /** The furthest that the samples get from their median. */
  private Change excursion() {
    double usual = Quantiles.median(values, 0, values.length);
    double[] distances = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      distances[i] = Math.abs(values[i] - usual);
    }
    double noise = noise(distances);
    int peak = 0;
    for (int i = 0; i < values.length; i++) {
      peak = Math.abs(values[i] - usual) > Math.abs(values[peak] - usual) ? i : peak;
    }
    double height = values[peak] - usual;
    double score = score(usual, values[peak], noise);
    if (score == 0 || (noise == 0 && runs(usual, height) > MOST_RUNS)) {
      return change(Kind.NONE, 0, peak, peak, usual, values[peak]);
    }
    double edge = Math.max(0.1, Math.min(0.5, 3 * noise / Math.abs(height)));
    int start = peak;
    int end = peak;
    while (start > 0 && (values[start - 1] - usual) / height > edge) {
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

  /** How many times the samples get more than half this far from the usual level. */
  private int runs(double usual, double height) {
    int runs = 0;
    boolean out = false;
    for (double value : values) {
      boolean far = (value - usual) / height > 0.5;
      runs += far && !out ? 1 : 0;
      out = far;
    }
    return runs;
  }

  /**
   * The sharpest step between two neighbouring stretches. A slow cycle or a steady climb has none.
   */
  private Change shift(int width) {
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
    int at = cut(best, best + 2 * width);
    double before = Quantiles.median(values, best, at);
    double after = Quantiles.median(values, at, best + 2 * width);
    // A step of its own fills two widths, so only the median of the steps is free of it.
    // Medians, and those of a short side above all, scatter more than the means of the steps.
    double scatter = 1.25 * Math.sqrt((double) width / Math.min(at - best, best + 2 * width - at));
    double score = score(before, after, scatter * Quantiles.width(steps));
    // A few sparse counts in a row are no level.
    score = runs(before, after - before) > MOST_RUNS && before == 0 ? 0 : score;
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
   * Where to cut a stretch so that its two sides differ most. Near a series' end that is not the
   * middle.
   */
  private int cut(int from, int to) {
    double mean = Arrays.stream(values, from, to).sum() / (to - from);
    double sum = 0;
    double furthest = 0;
    int best = (from + to) / 2;
    for (int at = from + 1; at <= to - FEWEST; at++) {
      sum += values[at - 1] - mean;
      if (at >= from + FEWEST && Math.abs(sum) > furthest) {
        furthest = Math.abs(sum);
        best = at;
      }
    }
    return best;
  }

  /**
   * The width of the noise, as a standard deviation. The upper quantile catches noise that comes in
   * bursts.
   */
  private static double noise(double[] distances) {
    return Math.max(
        1.4826 * Quantiles.select(distances, 0.5), Quantiles.select(distances, 0.9) / 1.645);
  }

  static double score(double usual, double level, double noise) {
    double size = Math.abs(level - usual);
    double share = size / Math.max(Math.abs(usual), Math.abs(level));
    if (!(share >= 0.02 && size >= THRESHOLD * noise && Double.isFinite(size))) {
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
