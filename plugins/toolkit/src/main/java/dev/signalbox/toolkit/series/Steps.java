package dev.signalbox.toolkit.series;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses and checks the step of a range query. */
public final class Steps {
  private static final Duration FINEST = Duration.ofSeconds(15);
  private static final List<Duration> ROUND =
      Stream.of(1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)
          .map(Duration::ofSeconds)
          .toList();

  private Steps() {}

  public static long points(Window window, Duration step) {
    return window.length().toMillis() / step.toMillis() + 1;
  }

  /**
   * The step that was asked for if it gives at most this many points; else the finest round one
   * that does.
   */
  public static Duration fitting(Window window, @Nullable Duration asked, int mostPoints) {
    Duration least = requireNonNullElse(asked, FINEST);
    if (least.toMillis() == 0) {
      throw Failure.invalidArgument("step is zero", "Give a step such as 30s, or leave it out.");
    }
    if (points(window, least) <= mostPoints) {
      return least;
    }
    return ROUND.stream()
        .filter(step -> points(window, step) <= mostPoints)
        .findFirst()
        .orElseGet(() -> Duration.ofDays(window.length().toDays() / mostPoints + 1));
  }

  /** As {@link #fitting}, but a step that was asked for is refused rather than widened. */
  public static Duration exactly(Window window, @Nullable Duration asked, int mostPoints) {
    Duration step = fitting(window, asked, mostPoints);
    if (asked != null && !step.equals(asked)) {
      throw Failure.invalidArgument(
          "A window of "
              + Durations.format(window.length())
              + " at step "
              + Durations.format(asked)
              + " is "
              + points(window, asked)
              + " points a series, over the limit of "
              + mostPoints,
          "Use a step of " + Durations.format(step) + " or more, or a shorter window.");
    }
    return step;
  }

  /**
   * The window on whole seconds, so that a "now" with milliseconds does not end up in every point.
   */
  public static Window onSeconds(Window window) {
    return new Window(
        window.start().truncatedTo(ChronoUnit.SECONDS),
        window.end().truncatedTo(ChronoUnit.SECONDS));
  }

  /**
   * A warning if the expression looks back less far than the step, and so skips part of the window.
   */
  public static Coverage blindSpots(String query, Duration step) {
    return Expressions.shortestReach(query)
        .filter(range -> range.compareTo(step) < 0)
        .map(
            range ->
                Coverage.lacking(
                    Coverage.Gap.SAMPLED,
                    "The step ("
                        + Durations.format(step)
                        + ") is longer than the expression's range (["
                        + Durations.format(range)
                        + "]), so "
                        + (range.multipliedBy(2).compareTo(step) < 0 ? "most" : "part")
                        + " of the window was not looked at and a short spike can be missed. Use a step of "
                        + Durations.format(range)
                        + " or less, or a range of ["
                        + Durations.format(step)
                        + "]."))
        .orElse(Coverage.COMPLETE);
  }
}
