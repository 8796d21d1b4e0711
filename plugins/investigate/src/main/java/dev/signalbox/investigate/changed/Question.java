package dev.signalbox.investigate.changed;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Window;
import dev.signalbox.investigate.Match;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a call asks.
 *
 * @param span the baseline and the window together, on whole steps that end where the window does
 * @param groupBy the labels that may name a suspect, best first
 */
record Question(Window window, Window span, Duration step, Match match, List<String> groupBy) {
  private static final List<String> NAMING =
      List.of("service", "service_name", "app", "job", "instance");
  private static final Duration FINEST = Duration.ofSeconds(30);
  private static final int MOST_POINTS = 361;

  static Question of(Inquiry.Arguments arguments, Instant now) {
    Window asked = Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), now);
    if (!asked.start().isBefore(now)) {
      throw Failure.invalidArgument(
          "The window starts in the future; it is now " + now.truncatedTo(ChronoUnit.SECONDS),
          "Give an earlier start.");
    }
    // Every series would seem to stop at a "now" inside the window.
    Window window =
        Steps.onSeconds(new Window(asked.start(), Collections.min(List.of(asked.end(), now))));
    Duration whole = window.length().plus(arguments.baseline());
    Duration step = Steps.fitting(Window.ending(window.end(), whole), FINEST, MOST_POINTS);
    if (window.length().compareTo(step.multipliedBy(2)) < 0
        || arguments.baseline().compareTo(step.multipliedBy(4)) < 0) {
      throw Failure.invalidArgument(
          "A window of "
              + Durations.format(window.length())
              + " and a baseline of "
              + Durations.format(arguments.baseline())
              + " cannot be compared",
          "At this scale the window needs "
              + Durations.format(step.multipliedBy(2))
              + " or more, and the baseline "
              + Durations.format(step.multipliedBy(4))
              + ".");
    }
    String label = requireNonNullElse(arguments.groupBy(), "").strip();
    return new Question(
        window,
        Window.ending(window.end(), step.multipliedBy(whole.dividedBy(step))),
        step,
        Match.parse(arguments.match()),
        label.isEmpty() ? NAMING : List.of(label));
  }

  /** Where the baseline ends. */
  Instant split() {
    return window.start();
  }

  /**
   * The question for a source whose data begins too late for the baseline: the first third of what
   * it has takes its place. Nothing if that is too little.
   */
  Optional<Question> from(Instant first) {
    long steps = Duration.between(first, window.end()).dividedBy(step);
    Window had = Window.ending(window.end(), step.multipliedBy(Math.max(0, steps)));
    Duration normal =
        Collections.min(
            List.of(step.multipliedBy(steps / 3), Duration.between(span.start(), split())));
    return steps < 12
        ? Optional.empty()
        : Optional.of(
            new Question(
                new Window(had.start().plus(normal), window.end()), had, step, match, groupBy));
  }

  /** The suspect that these labels name, if they name one. */
  Optional<String> name(Map<String, String> labels) {
    return groupBy.stream()
        .map(label -> labels.getOrDefault(label, ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** The label that the caller chose, if any. */
  Optional<String> chosenLabel() {
    return groupBy.equals(NAMING) ? Optional.empty() : Optional.of(groupBy.getFirst());
  }
}
