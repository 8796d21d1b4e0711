package dev.signalbox.toolkit.change;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Measures the later samples of a series against the earlier ones, which may hold faults of their
 * own.
 */
final class Baseline {
  /**
   * A level that holds for more samples need not stand out as far: {@code calm} scales the noise.
   */
  private record Hold(int samples, double calm) {}

  private static final List<Hold> HOLDS =
      List.of(new Hold(1, 1), new Hold(5, 0.9), new Hold(21, 0.7));

  private final Samples samples;
  private final double[] values;
  private final int first;
  private final double usual;
  private final double noise;

  /** The baseline is the samples before the index {@code first}. */
  Baseline(Samples samples, int first) {
    this.samples = samples;
    this.values = samples.values;
    this.first = first;
    usual = Quantiles.median(values, 0, first);
    double[] distances = new double[first];
    for (int i = 0; i < first; i++) {
      distances[i] = Math.abs(values[i] - usual);
    }
    noise = Quantiles.width(distances);
  }

  List<Departure> departures() {
    List<Departure> found = new ArrayList<>();
    for (int sign = 1; sign >= -1; sign -= 2) {
      int peak = first;
      for (int i = first; i < values.length; i++) {
        peak = sign * values[i] > sign * values[peak] ? i : peak;
      }
      boolean far = Changes.score(usual, values[peak], noise * HOLDS.getLast().calm()) > 0;
      if (far && sign * (values[peak] - usual) > 0) {
        for (Hold hold : HOLDS) {
          furthest(sign, hold).ifPresent(found::add);
        }
      }
    }
    return found;
  }

  private Optional<Departure> furthest(int sign, Hold hold) {
    int best = -1;
    double level = usual;
    for (int i = values.length - hold.samples(); i >= first; i -= 1 + hold.samples() / 8) {
      double held = Quantiles.median(values, i, i + hold.samples());
      if (sign * held > sign * level) {
        best = i;
        level = held;
      }
    }
    double spread = noiseAt(level) * hold.calm();
    double score = Changes.score(usual, level, spread);
    if (best < 0 || score == 0) {
      return Optional.empty();
    }
    int peak = best;
    for (int i = best; i < best + hold.samples(); i++) {
      peak = sign * values[i] > sign * values[peak] ? i : peak;
    }
    Stretch stretch = new Stretch(values, usual, level, noise, peak);
    int count = stretch.end - stretch.start + 1;
    boolean open = stretch.end == values.length - 1;
    boolean stays = open && count >= Changes.FEWEST;
    Change.Kind kind =
        sign > 0
            ? (stays ? Change.Kind.RISE : Change.Kind.SPIKE)
            : (stays ? Change.Kind.DROP : Change.Kind.DIP);
    int onset = stretch.onset();
    Duration step = samples.step();
    double middle = Quantiles.median(values, stretch.start, stretch.end + 1);
    // A step is told by its new level, a slope by how far it got, and a spike never by less than
    // its middle.
    boolean settled =
        stays ? stretch.start - onset <= Stretch.SUDDEN : sign * middle > sign * level;
    return Optional.of(
        new Departure(
            new Change(
                kind,
                score,
                samples.time(onset),
                samples.time(peak),
                usual,
                settled ? middle : level),
            open ? null : samples.time(stretch.end),
            step.multipliedBy(count),
            step.multipliedBy(stretch.start - onset),
            Math.abs(level - usual) / spread,
            stretch.precedents(Math.min(first, onset))));
  }

  /**
   * Rates, latencies and counts scatter further upwards than down, as their square roots do not.
   */
  private double noiseAt(double level) {
    return usual > 0 && level > usual ? noise * (1 + Math.sqrt(level / usual)) / 2 : noise;
  }
}
