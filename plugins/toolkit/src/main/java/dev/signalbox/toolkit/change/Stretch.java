package dev.signalbox.toolkit.change;

import java.util.Arrays;

/**
 * Where a departure begins and ends. It works in shares of the departure's height: 0 is usual, 1 is
 * all the way out.
 */
final class Stretch {
  /** The samples over which a step may be smeared, as a rate's range does. */
  static final int SUDDEN = 4;

  /** The first and last sample that are at least half way out. */
  final int start;

  final int end;

  private final double[] shares;
  private final double noise;

  Stretch(double[] values, double usual, double level, double noise, int peak) {
    shares = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      shares[i] = (values[i] - usual) / (level - usual);
    }
    this.noise = noise / Math.abs(level - usual);
    start = reach(peak, -1);
    end = reach(peak, 1);
  }

  /** Goes on through a lull if what follows makes up for it. */
  private int reach(int from, int direction) {
    int edge = from;
    double balance = 0;
    for (int i = from + direction; i >= 0 && i < shares.length && balance > -3; i += direction) {
      balance += Math.clamp(shares[i], 0, 1) - 0.5;
      if (balance > 0) {
        edge = i;
        balance = 0;
      }
    }
    return edge;
  }

  /** The first sample of the step, or the foot of the slope. */
  int onset() {
    double before =
        start <= SUDDEN
            ? 0
            : Quantiles.median(shares, Math.max(0, start - 2 * SUDDEN - 1), start - SUDDEN);
    double after = Quantiles.median(shares, start, Math.min(end + 1, start + SUDDEN + 1));
    if (after - before < 0.5) {
      int top = start;
      while (top < end && shares[top] < 0.9) {
        top++;
      }
      int foot = Math.min(start, foot(top));
      if (misfit(foot - 1, top, foot, top) < misfit(start - 2, start + 1, foot, top)) {
        return foot;
      }
    }
    int onset = start;
    while (onset > Math.max(0, start - SUDDEN)
        && shares[onset - 1] - before > Math.max(0.05, 2.5 * noise)) {
      onset--;
    }
    return onset;
  }

  /**
   * Fits a flat line that bends into a slope, by least squares, and gives the sample after the
   * bend.
   */
  private int foot(int top) {
    int from = Math.max(0, start - Math.max(20, 4 * (end - start + 1)));
    int count = top - from + 1;
    double mean = Arrays.stream(shares, from, top + 1).map(Stretch::tamed).sum() / count;
    double sumY = 0;
    double sumX = 0;
    double sumXx = 0;
    double sumXy = 0;
    double bestFit = 0;
    int best = start;
    for (int i = top; i > from; i--) {
      int sloped = top - i + 1;
      sumY += tamed(shares[i]) - mean;
      sumXx += 2 * sumX + sloped;
      sumX += sloped;
      sumXy += sumY;
      double fit = sumXy / Math.sqrt(sumXx - sumX * sumX / count);
      if (fit > bestFit) {
        bestFit = fit;
        best = i;
      }
    }
    return best;
  }

  /** How badly a ramp between two samples fits those from the foot to a little past the top. */
  private double misfit(int low, int high, int foot, int top) {
    double sum = 0;
    for (int i = foot; i <= Math.min(end, top + 2 * SUDDEN); i++) {
      sum += Math.pow(tamed(shares[i]) - Math.clamp((i - low) / (double) (high - low), 0, 1), 2);
    }
    return sum;
  }

  private static double tamed(double share) {
    return Math.clamp(share, -0.5, 1.5);
  }

  /**
   * The runs before a sample that went a third as far, for a quarter as long. Shorter ones count if
   * together they lasted half as long, since bursts that happen to follow each other make one long
   * stretch.
   */
  int precedents(int before) {
    double far = Math.clamp(3 * noise, 1.0 / 3, 0.75);
    int length = end - start + 1;
    int longRuns = 0;
    int runs = 0;
    int run = 0;
    int out = 0;
    for (int i = 0; i < before; i++) {
      run = shares[i] > far ? run + 1 : 0;
      out += Math.min(run, 1);
      runs += run == 1 ? 1 : 0;
      longRuns += run == Math.max(1, length / 4) ? 1 : 0;
    }
    return 2 * out >= length ? runs : longRuns;
  }
}
