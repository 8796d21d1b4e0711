package dev.signalbox.loki;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Window;
import dev.signalbox.loki.LokiApi.Direction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a bounded sample of a window, in which a busy minute has more lines than a quiet one. */
record Sampler(Loki loki, Window window) {
  private static final int SLICES = 12;

  /** A smaller sample shows no rates, and is not worth a count. */
  private static final int FEWEST_TO_SIFT = 100;

  /** Sifting costs the server a template for each line of the window. */
  private static final long MOST_TO_SIFT = 50_000_000;

  /** Chance must not take a sifted sample past the limit, where Loki would cut its oldest lines. */
  private static final double FILL = 0.85;

  private static final long PRIME = 1_000_003;

  /** All the lines of a query if they fit; else a sample, with the gap that says so. */
  Found<List<LogLine>> read(String query, int limit) {
    int most = Math.min(limit, loki.settings().maxEntries() - 1);
    Found<List<LogLine>> newest = loki.api().lines(query, window, most + 1, Direction.BACKWARD);
    return newest.value().size() <= most
        ? newest
        : sifted(query, limit, most).orElseGet(() -> sliced(query, limit, newest));
  }

  Found<Long> count(String query) {
    // A line that fails a parser is still a line, but it would fail a metric query. A range leaves
    // out its start.
    String counted =
        query + (LogQl.isSelector(query) ? "" : " | drop __error__, __error_details__");
    return loki.api()
        .total(
            "sum(count_over_time("
                + counted
                + " ["
                + Durations.format(window.length().plusMillis(1))
                + "]))",
            window.end());
  }

  /**
   * Each line has the same chance. Empty if the server cannot do it, or the lines' times are too
   * alike.
   */
  private Optional<Found<List<LogLine>>> sifted(String query, int limit, int most) {
    try {
      long total = most < FEWEST_TO_SIFT ? 0 : count(query).value();
      if (total <= limit || total > MOST_TO_SIFT) {
        return Optional.empty();
      }
      Found<List<LogLine>> kept =
          loki.api()
              .lines(query + sieve(FILL * most / total), window, most + 1, Direction.BACKWARD);
      return kept.value().size() > most || kept.value().size() < most / 4
          ? Optional.empty()
          : Optional.of(
              new Found<>(
                  kept.value(),
                  kept.coverage()
                      .and(
                          Coverage.lacking(
                              Coverage.Gap.SAMPLED,
                              "Loki has more lines than were read; these were drawn evenly from them all."))));
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.CANCELED) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  /**
   * The newest lines of each of several parts of the window. Their times show no rates, so it is
   * partial too.
   */
  private Found<List<LogLine>> sliced(String query, int limit, Found<List<LogLine>> newest) {
    int count = (int) Math.clamp(window.length().toMillis(), 1, Math.clamp(limit, 1, SLICES));
    int share = Math.min(limit / count, loki.settings().maxEntries() - 1);
    Duration length = window.length().dividedBy(count);
    List<Window> slices =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    new Window(
                        window.start().plus(length.multipliedBy(i)),
                        i == count - 1
                            ? window.end()
                            : window.start().plus(length.multipliedBy(i + 1L)).minusNanos(1)))
            .toList();
    Instant wholeAfter = newest.value().getLast().time();
    List<Found<List<LogLine>>> read =
        Together.map(
            slices,
            slice ->
                slice.start().isAfter(wholeAfter)
                    ? Found.whole(
                        newest.value().stream()
                            .filter(
                                line ->
                                    !line.time().isBefore(slice.start())
                                        && !line.time().isAfter(slice.end()))
                            .toList())
                    : loki.api().lines(query, slice, share + 1, Direction.BACKWARD));
    Coverage coverage = read.stream().map(Found::coverage).reduce(newest.coverage(), Coverage::and);
    if (read.stream().anyMatch(slice -> slice.value().size() > share)) {
      String note =
          "Loki has more lines than were read: up to "
              + share
              + " were taken from each of "
              + count
              + " equal parts of the window, so counts show neither a surge nor when it began. loki_query_metrics does.";
      coverage = coverage.and(Coverage.lacking(Coverage.Gap.SAMPLED, note));
      if (limit >= FEWEST_TO_SIFT) {
        coverage = coverage.and(Coverage.lacking(Coverage.Gap.PARTIAL, note));
      }
    }
    return new Found<>(
        read.stream().flatMap(slice -> thinned(slice.value(), share).stream()).toList(), coverage);
  }

  /** LogQL has no sampling stage, but a template can hash a line's time and length. */
  private static String sieve(double share) {
    return (" | label_format signalbox_kept=`{{ $x := mod (add (unixEpochNanos __timestamp__) (len __line__)) %1$s }}"
            + "{{ lt (mod (mul $x $x) %1$s) %2$s }}` | signalbox_kept=\"true\" | drop signalbox_kept")
        .formatted(PRIME, Math.round(share * PRIME));
  }

  static <T> List<T> thinned(List<T> all, int most) {
    return all.size() <= most
        ? all
        : IntStream.range(0, most)
            .mapToObj(i -> all.get((int) ((long) i * all.size() / most)))
            .toList();
  }
}
