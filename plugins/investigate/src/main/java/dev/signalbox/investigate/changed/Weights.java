package dev.signalbox.investigate.changed;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Metrics.Measure;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Departure;
import java.time.Duration;

/** How much a departure matters: by its role and size, and by how sure, lasting and new it is. */
final class Weights {
  static final double MOST = 5;

  private Weights() {}

  static double of(Role role, Measure measure, Departure departure, Question question) {
    double sure = Math.min(1, 0.35 + departure.widths() / 20);

    boolean drift =
        role.drifts()
            && departure.climb().toSeconds() > Math.max(480, 4 * question.step().toSeconds());
    return role.weight(departure.isUpward())
        * strength(role, measure, departure.change())
        * sure
        * fresh(departure, question)
        * lasting(role, measure, departure)
        * (drift ? 0.2 : 1)
        * inside(departure, question.window());
  }

  /** The logarithm of the factor between the two levels. */
  static double size(Change change) {
    double high = Math.max(Math.abs(change.usual()), Math.abs(change.level()));
    return Math.log(high / Math.max(high - change.size(), high / 1000));
  }

  /** Whether so many events, where so many were expected, are too many or too few for chance. */
  static boolean enoughEvents(double expected, double seen, Role role) {
    double least = role == Role.RESTARTS ? 2.5 : 10;
    return Math.abs(seen - expected) >= Math.max(least, 5 * Math.sqrt(Math.abs(expected)));
  }

  /** 1 at the role's least factor, and one more each time that the factor is squared. */
  private static double strength(Role role, Measure measure, Change change) {
    double times = size(change) / Math.log(role.least());
    double strength = times < 1 ? times * times : Math.min(MOST, 1 + log2(times));
    if (measure == Measure.ERROR_RATIO && times >= 1) {
      // What hurts is the share that fails, however clean the service was before.
      return Math.clamp(1 + 0.65 * log2(change.size() / 0.01), 0, MOST);
    }
    // From nothing, any amount is an infinite factor.
    return change.usual() == 0
        ? Math.min(strength, role.spreads() && role != Role.ERRORS ? 2 : 3)
        : strength;
  }

  /** A restart or a collection disturbs most signals for a minute, which a rate smears over two. */
  private static double lasting(Role role, Measure measure, Departure departure) {
    double minutes = departure.length().toSeconds() / 60.0;
    double lasting = minutes <= 2 ? 0.12 : minutes < 3 ? 0.3 : Math.min(1, 0.55 + minutes / 12);
    if (departure.end() == null && minutes > 1) {
      return Math.max(lasting, minutes >= 2 ? 0.6 : 0.3);
    }
    // These are measured over many requests, so even a short one was felt.
    boolean felt =
        measure == Measure.OBSERVED
            || (role == Role.ERRORS && measure != Measure.LEVEL)
            || role == Role.RESTARTS;
    return felt ? Math.max(lasting, 0.4) : lasting;
  }

  /**
   * What the baseline did often is to be expected in a window as long, though less so in a short
   * one.
   */
  private static double fresh(Departure departure, Question question) {
    double baseline = Duration.between(question.span().start(), question.split()).toSeconds();
    return 1
        / (1
            + departure.precedents()
                * (0.2 + 0.8 * question.window().length().toSeconds() / baseline));
  }

  /** The share of it that lies in the window rather than the baseline. */
  private static double inside(Departure departure, Window window) {
    double before = Duration.between(departure.change().onset(), window.start()).toSeconds();
    double within =
        Duration.between(window.start(), requireNonNullElse(departure.end(), window.end()))
            .toSeconds();
    return before <= 0 ? 1 : within / (before + within);
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
