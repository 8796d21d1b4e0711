package dev.signalbox.prometheus;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Request;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.empty.Probes;
import dev.signalbox.toolkit.empty.Sightings;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.query.Expression;
import dev.signalbox.toolkit.query.LabelMatcher;
import dev.signalbox.toolkit.query.Parser;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks Prometheus why a query gave nothing. Each entry point gives notes, or none if it could not
 * find out.
 */
final class EmptyResult implements Probes {
  private static final Duration NEAR = Duration.ofHours(6);
  private static final Duration FAR = Duration.ofDays(30);

  /** The default look-back, so that at this step no sample goes unseen. */
  private static final Duration COARSE = Duration.ofMinutes(5);

  private static final int MOST_POINTS = 1500;

  private final Prometheus prometheus;
  private final Function<String, Request> evaluation;
  private final Instant now;

  private EmptyResult(Prometheus prometheus, Function<String, Request> evaluation, Instant now) {
    this.prometheus = prometheus;
    this.evaluation = evaluation;
    this.now = now;
  }

  /** For an instant query, at the server's own "now" if there is no time. */
  static Coverage instant(Prometheus prometheus, String query, @Nullable Instant time, Call call) {
    Instant at = requireNonNullElse(time, call.now());
    return explain(
        new EmptyResult(prometheus, part -> prometheus.instant(part, time), call.now()),
        query,
        new Window(at, at),
        call);
  }

  static Coverage range(
      Prometheus prometheus, String query, Window window, Duration step, Call call) {
    return explain(
        new EmptyResult(prometheus, part -> prometheus.range(part, window, step), call.now()),
        query,
        window,
        call);
  }

  /** For a search of series, or of a label's values, either end of whose window may be open. */
  static Coverage listing(
      Prometheus prometheus,
      List<String> match,
      @Nullable String label,
      @Nullable Instant start,
      @Nullable Instant end,
      Call call) {
    List<Expression> selectors =
        match.stream().flatMap(selector -> Parser.promql(selector).stream()).toList();
    Instant last = requireNonNullElse(end, call.now());
    Window window =
        new Window(
            requireNonNullElse(start, last.isBefore(Instant.EPOCH) ? last : Instant.EPOCH), last);
    return selectors.size() < match.size()
        ? Coverage.COMPLETE
        : new WhyEmpty(
                new EmptyResult(prometheus, part -> prometheus.instant(part, end), call.now()),
                window,
                call)
            .ofListing(selectors, label);
  }

  private static Coverage explain(EmptyResult probes, String query, Window window, Call call) {
    return Parser.promql(query)
        .map(new WhyEmpty(probes, window, call)::of)
        .orElse(Coverage.COMPLETE);
  }

  @Override
  public String noun() {
    return "series";
  }

  @Override
  public Coverage evaluate(String expression, Consumer<Series> sink) {
    return Prometheus.ENVELOPE
        .query(evaluation.apply(expression), 0, sampled -> sink.accept(sampled.series()))
        .coverage();
  }

  @Override
  public Coverage labels(
      @Nullable String label, @Nullable String selector, Window read, Consumer<String> sink) {
    return Prometheus.ENVELOPE.list(
        prometheus.labels(label, selector == null ? List.of() : List.of(selector), null, null),
        String.class,
        sink);
  }

  @Override
  public String scope(Window read) {
    return Prometheus.scope(null, null, now);
  }

  /**
   * The index knows times only by the block, so this reads samples: the hours around first, which
   * is cheaper.
   */
  @Override
  public Sightings sightings(List<LabelMatcher> matchers, Window read) {
    String selector = LabelMatcher.selector(matchers);
    // timestamp() drops names, and so fails on several metrics whose other labels are equal.
    String times =
        matchers.getFirst().isName()
            ? "max(timestamp(" + selector + "))"
            : "0 * count(" + selector + ") + time()";
    Instant end = Collections.min(List.of(read.end().plus(NEAR), now));
    Window near = new Window(Collections.min(List.of(read.start(), now)).minus(NEAR), end);
    if (near.length().compareTo(FAR) < 0) {
      Sightings close = search(times, near);
      if (!close.times().isEmpty()) {
        return close;
      }
    }
    return search(times, Window.ending(now, FAR));
  }

  private Sightings search(String times, Window window) {
    List<Instant> found = new ArrayList<>();
    Duration step = Collections.min(List.of(Steps.fitting(window, null, MOST_POINTS), COARSE));
    Probes.whole(
        prometheus.series(
            times,
            window,
            step,
            series ->
                IntStream.range(0, series.size())
                    .forEach(
                        i -> found.add(Instant.ofEpochMilli(Math.round(series.value(i) * 1000))))));
    return new Sightings(window, found);
  }
}
