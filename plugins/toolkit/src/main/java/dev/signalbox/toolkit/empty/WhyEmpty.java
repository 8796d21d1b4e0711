package dev.signalbox.toolkit.empty;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.query.Expression;
import dev.signalbox.toolkit.query.Expression.Selector;
import dev.signalbox.toolkit.query.LabelMatcher;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes on why a query found nothing. What cannot be shown within the time and the requests allowed
 * is left unsaid.
 */
public final class WhyEmpty {
  /** With the host's grace for work to end, this is under two seconds. */
  public static final Duration TIME = Duration.ofMillis(1750);

  private static final int REQUESTS = 16;
  private static final int MOST_NOTES = 3;

  private final Probes probes;
  private final Window window;
  private final Call call;
  private final AtomicInteger spent = new AtomicInteger();
  private final List<String> notes = new CopyOnWriteArrayList<>();

  /** For one query, evaluated over this window, which for an instant query has no length. */
  public WhyEmpty(Probes probes, Window window, Call call) {
    this.probes = probes;
    this.window = window;
    this.call = call;
  }

  /**
   * Adds an explanation to an empty answer, unless it is partial and so may not be empty at all.
   */
  public static Coverage after(Coverage read, Supplier<Coverage> explanation) {
    return read.isComplete() ? read.and(explanation.get()) : read;
  }

  /** Explains an expression that gave nothing. */
  public Coverage of(Expression empty) {
    return gather(() -> new Descent(probes, call, window, this::spend, notes::add).explain(empty));
  }

  /** Explains a listing that found no series for any of the selectors, or none with the label. */
  public Coverage ofListing(List<Expression> selectors, @Nullable String label) {
    List<LabelMatcher> labelled =
        label == null
            ? List.of()
            : List.of(new LabelMatcher(label, "!=", "", Labels.name(label) + "!=\"\""));
    List<List<LabelMatcher>> asked =
        selectors.isEmpty()
            ? List.of(labelled)
            : selectors.stream()
                .flatMap(
                    each ->
                        each instanceof Selector selector
                            ? Stream.of(
                                Stream.concat(selector.matchers().stream(), labelled.stream())
                                    .toList())
                            : Stream.empty())
                .toList();
    Unmatched unmatched = new Unmatched(probes, window, call.now(), this::spend);
    return gather(
        () ->
            asked.stream()
                .filter(matchers -> !matchers.isEmpty())
                .limit(MOST_NOTES)
                .forEach(matchers -> notes.add(unmatched.explain(matchers))));
  }

  private Coverage gather(Runnable work) {
    try {
      return call.within(
          TIME,
          () -> {
            work.run();
            return gathered();
          });
    } catch (Failure probeFailed) {
      return gathered();
    }
  }

  private Coverage gathered() {
    return notes.stream()
        .distinct()
        .limit(MOST_NOTES)
        .map(Coverage.COMPLETE::note)
        .reduce(Coverage.COMPLETE, Coverage::and);
  }

  private void spend() {
    if (spent.incrementAndGet() > REQUESTS) {
      throw new Failure(Failure.Kind.TOO_LARGE, "The explanation needs too many requests", "");
    }
  }
}
