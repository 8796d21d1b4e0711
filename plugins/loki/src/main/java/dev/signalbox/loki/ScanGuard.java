package dev.signalbox.loki;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Failure.Kind;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.Expressions;
import dev.signalbox.toolkit.series.Numbers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Refuses a query that would make Loki read too much, by asking its index first. */
record ScanGuard(LokiApi api, long mostBytes) {
  private static final Duration UNCHECKED = Duration.ofHours(1);
  private static final int MOST_SELECTORS = 32;
  private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB", "PiB");

  /** Returns, perhaps with a note, if the query may run. */
  Coverage admit(String query, Window window) {
    Window reach =
        new Window(
            window.start().minus(Expressions.longestRange(query).orElse(Duration.ZERO)),
            window.end());
    if (reach.length().compareTo(UNCHECKED) <= 0) {
      return Coverage.COMPLETE;
    }
    List<LogQl.Scanned> written = LogQl.streams(query);
    List<LogQl.Scanned> distinct = written.stream().distinct().toList();
    if (distinct.size() > MOST_SELECTORS) {
      throw new Failure(
          Kind.TOO_LARGE,
          "The query has " + distinct.size() + " selectors, over the limit of " + MOST_SELECTORS,
          "Split it, or join them with =~.");
    }
    List<Attempt<Long>> sizes = Together.map(distinct, streams -> size(streams, reach));
    // Loki reads a selector's streams again each time that it is written.
    double total =
        written.stream()
            .mapToDouble(
                streams ->
                    sizes.get(distinct.indexOf(streams)) instanceof Attempt.Done<Long>(Long bytes)
                        ? bytes
                        : 0)
            .sum();
    if (total > mostBytes) {
      throw tooLarge(written, reach, total);
    }
    return sizes.stream().map(ScanGuard::unknown).reduce(Coverage.COMPLETE, Coverage::and);
  }

  private Attempt<Long> size(LogQl.Scanned streams, Window reach) {
    try {
      return new Attempt.Done<>(
          api.bytes(
              streams.selector(),
              new Window(
                  reach.start().minus(streams.offset()), reach.end().minus(streams.offset()))));
    } catch (Failure failure) {
      return new Attempt.Failed<>(failure);
    }
  }

  /**
   * A server that refuses or lacks the endpoint never will answer it. One that is struggling is
   * spared the scan.
   */
  private static Coverage unknown(Attempt<Long> size) {
    if (!(size instanceof Attempt.Failed<Long>(Failure failure))) {
      return Coverage.COMPLETE;
    }
    return switch (failure.kind()) {
      case BAD_DATA, BAD_RESPONSE, PERMISSION_DENIED ->
          Coverage.COMPLETE.note(
              "The size of this scan could not be checked first. " + failure.what());
      case TIMEOUT, BUSY, SERVER_ERROR ->
          throw new Failure(
              failure.kind(),
              "The query was not run, since its size could not be checked. " + failure.what(),
              failure.advice() + " A query that reaches over an hour or less needs no check.");
      default -> throw failure;
    };
  }

  private Failure tooLarge(List<LogQl.Scanned> written, Window reach, double total) {
    long minutes = (long) (reach.length().toMinutes() * (mostBytes / total));
    Duration fits = Collections.max(List.of(Duration.ofHours(minutes / 60), UNCHECKED));
    return new Failure(
        Kind.TOO_LARGE,
        "The query was not run: "
            + Text.shorten(
                written.stream().map(LogQl.Scanned::selector).distinct().collect(joining(" and ")),
                300)
            + " from "
            + reach
            + " would scan about "
            + size(total)
            + ", over the limit of "
            + size((double) mostBytes)
            + " (max_scan_bytes)",
        "Add label matchers to the selector (loki_label_values lists them), or reach over about "
            + Durations.format(fits)
            + " or less, ranges included. Line filters do not reduce the scan.");
  }

  private static String size(double bytes) {
    int unit = 0;
    while (unit < UNITS.size() - 1 && bytes >= Math.pow(1024, unit + 1.0)) {
      unit++;
    }
    return Numbers.brief(bytes / Math.pow(1024, unit)) + " " + UNITS.get(unit);
  }
}
