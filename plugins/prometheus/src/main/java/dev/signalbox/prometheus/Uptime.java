package dev.signalbox.prometheus;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether a server ran throughout a window. One that was down wrote no alerts, and so looks quiet.
 */
final class Uptime {
  /** Scrapes write the first series, and OpenTelemetry's pushes the second. */
  private static final String SIGNS = "count({__name__=~\"up|target_info\"})";

  /** The server holds a value for each target and step at once. */
  private static final int MOST_POINTS = 800;

  private static final int STAND_INS = 10;
  private static final int MOST_TRIES = 4;

  private record Status(Instant startTime) {}

  private Uptime() {}

  static Coverage during(Prometheus prometheus, Window asked) {
    try {
      return silences(prometheus, Steps.onSeconds(asked));
    } catch (Failure failure) {
      return Coverage.lacking(
          Coverage.Gap.PARTIAL,
          "Whether the server ran throughout is unknown, so alerts may be missing: "
              + failure.what());
    }
  }

  private static Coverage silences(Prometheus prometheus, Window window) {
    Duration step = Steps.fitting(window, Duration.ofMinutes(1), MOST_POINTS);
    List<Series> signs = new ArrayList<>();
    Coverage coverage = prometheus.series(SIGNS, window, step, signs::add);
    if (signs.isEmpty()) {
      coverage = coverage.and(otherSigns(prometheus, window, step, signs));
    }
    return coverage.and(
        describe(
            signs.isEmpty()
                ? unsigned(prometheus, window)
                : holes(signs.getFirst(), window, step)));
  }

  /** A server that is only written to has neither series, so a few of its own metrics stand in. */
  private static Coverage otherSigns(
      Prometheus prometheus, Window window, Duration step, List<Series> signs) {
    List<String> names = new ArrayList<>();
    Prometheus.ENVELOPE.list(
        prometheus.labels(Labels.NAME, List.of(), window.start(), window.end()),
        String.class,
        names::add);
    // The server lists the names of whole blocks, of which some have no sample in the window.
    int stride = Math.ceilDiv(names.size(), STAND_INS);
    Coverage coverage = Coverage.COMPLETE;
    for (int first = 0; first < Math.min(stride, MOST_TRIES) && signs.isEmpty(); first++) {
      String query =
          IntStream.iterate(first, i -> i < names.size(), i -> i + stride)
              .mapToObj(i -> "count({__name__=" + Labels.quote(names.get(i)) + "})")
              .collect(joining(" or "));
      coverage = prometheus.series(query, window, step, signs::add);
    }
    return coverage;
  }

  private static List<Window> holes(Series signs, Window window, Duration step) {
    List<Instant> times =
        Stream.concat(
                IntStream.range(0, signs.size()).mapToObj(signs::time),
                Stream.of(window.start(), window.end()))
            .sorted()
            .toList();
    return IntStream.range(1, times.size())
        .mapToObj(i -> new Window(times.get(i - 1), times.get(i)))
        .filter(between -> between.length().compareTo(step) > 0)
        .toList();
  }

  /**
   * A server that has no targets even now can only vouch for the time since its process started.
   */
  private static List<Window> unsigned(Prometheus prometheus, Window window) {
    List<Series> now = new ArrayList<>();
    Prometheus.ENVELOPE.query(
        prometheus.instant(SIGNS, null), 0, sampled -> now.add(sampled.series()));
    if (!now.isEmpty()) {
      return List.of(window);
    }
    Instant started =
        Prometheus.ENVELOPE
            .one(prometheus.http().get("/api/v1/status/runtimeinfo"), Status.class)
            .value()
            .startTime()
            .truncatedTo(ChronoUnit.SECONDS);
    return started.isAfter(window.start())
        ? List.of(new Window(window.start(), Collections.min(List.of(started, window.end()))))
        : List.of();
  }

  private static Coverage describe(List<Window> silences) {
    return silences.stream()
        .max(Comparator.comparing(Window::length))
        .map(
            longest ->
                Coverage.lacking(
                    Coverage.Gap.PARTIAL,
                    "The server has no sign of having run from about "
                        + longest
                        + (silences.size() == 1
                            ? ""
                            : " (the longest of " + silences.size() + " breaks)")
                        + ", so what fired then is unknown."))
        .orElse(Coverage.COMPLETE);
  }
}
