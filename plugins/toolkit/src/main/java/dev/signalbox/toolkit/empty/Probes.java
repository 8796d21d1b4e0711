package dev.signalbox.toolkit.empty;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.query.Expression.Selector;
import dev.signalbox.toolkit.query.LabelMatcher;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The questions that a backend answers about one empty query. Each is a request or two, and may
 * throw a failure.
 */
public interface Probes {
  /** What a selector picks, in the singular: {@code series} or {@code stream}. */
  String noun();

  /** Evaluates an expression at the same times as the query. */
  Coverage evaluate(String expression, Consumer<Series> sink);

  /**
   * Lists a label's values, or with none the label names, well beyond the times that were read.
   *
   * @param selector null for everything
   */
  Coverage labels(
      @Nullable String label, @Nullable String selector, Window read, Consumer<String> sink);

  /** How far {@link #labels} looks, such as {@code in all retained data}. */
  String scope(Window read);

  /**
   * Times at which the selector has data, among them the nearest on either side of what was read.
   */
  Sightings sightings(List<LabelMatcher> matchers, Window read);

  /**
   * Whether a log selector and its stages give a line; nothing if selectors are expressions, to be
   * evaluated.
   */
  default Optional<Boolean> hasLines(Selector selector, Window read) {
    return Optional.empty();
  }

  /** Which stage dropped the last lines; nothing if the streams had none to drop. */
  default Optional<String> filtered(Selector selector, Window read) {
    return Optional.empty();
  }

  /** Probes that rest on part of the data prove nothing, so they fail. */
  static void whole(Coverage coverage) {
    if (!coverage.isComplete()) {
      throw new Failure(
          Failure.Kind.BAD_RESPONSE, "A probe was answered from part of the data", "");
    }
  }
}
