package dev.signalbox.toolkit.empty;

import static dev.signalbox.toolkit.empty.Suggestions.code;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.query.Expression;
import dev.signalbox.toolkit.query.Expression.Applied;
import dev.signalbox.toolkit.query.Expression.Binary;
import dev.signalbox.toolkit.query.Expression.Literal;
import dev.signalbox.toolkit.query.Expression.Selector;
import dev.signalbox.toolkit.query.Expression.Subquery;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks down an empty expression to the parts at which the data ends. The server evaluates each
 * part, so that offsets, staleness and label matching are its own and not guessed at here.
 *
 * @param around the subqueries that enclose the part, outermost first
 */
record Descent(
    Probes probes,
    Call call,
    Window window,
    Runnable spend,
    Consumer<String> notes,
    List<Subquery> around) {
  private static final Set<String> NEED_TWO_SAMPLES =
      Set.of("rate", "irate", "increase", "delta", "idelta", "deriv", "predict_linear");

  Descent(Probes probes, Call call, Window window, Runnable spend, Consumer<String> notes) {
    this(probes, call, window, spend, notes, List.of());
  }

  /** The expression is known to be empty. */
  void explain(Expression empty) {
    switch (empty) {
      case Selector selector ->
          notes.accept(
              probes
                  .filtered(selector, read(selector))
                  .orElseGet(
                      () ->
                          new Unmatched(probes, read(selector), call.now(), spend)
                              .explain(selector.matchers())));
      case Subquery subquery -> inside(subquery).explain(subquery.inner());
      case Applied applied -> applied(applied);
      case Binary binary -> binary(binary);
      case Literal _ -> {}
    }
  }

  private void applied(Applied applied) {
    Expression input = input(applied);
    if (applied.name().startsWith("absent")) {
      notes.accept(
          "The data is there: "
              + code(applied.text())
              + " gives a result only when its argument has none.");
    } else if (input != null) {
      // Most often the innermost part is the empty one, which saves a request for each function.
      Expression core = input;
      for (Expression inner = input;
          inner != null;
          inner = inner instanceof Applied next ? input(next) : null) {
        core = inner;
      }
      if (!hasData(core)) {
        explain(core);
      } else if (!core.equals(input) && !hasData(input)) {
        explain(input);
      } else {
        notes.accept(
            "The data is there, but "
                + applied.name()
                + "() makes nothing of "
                + code(input.text())
                + "."
                + need(applied));
      }
    }
  }

  /** The one argument without which a function gives nothing, if it has such. */
  private static @Nullable Expression input(Applied applied) {
    return applied.name().startsWith("absent")
        ? null
        : applied.arguments().stream().filter(Expression::isSet).findFirst().orElse(null);
  }

  private String need(Applied applied) {
    if (probes.noun().equals("stream")) {
      return " Either the lines fall between the steps, or they lack the label to unwrap.";
    }
    return NEED_TWO_SAMPLES.contains(applied.name())
        ? " It needs two samples in its range: widen the range."
        : applied.name().equals("histogram_quantile")
            ? " It needs a native histogram, or _bucket series that keep the label le."
            : "";
  }

  private void binary(Binary binary) {
    List<Expression> sides =
        Stream.of(binary.left(), binary.right())
            .limit(binary.operator().equals("unless") ? 1 : 2)
            .filter(Expression::isSet)
            .toList();
    List<Boolean> filled =
        binary.operator().equals("or")
            ? List.of(false, false)
            : call.each(sides, 2, this::hasData).stream().map(Attempt::get).toList();
    if (filled.contains(false)) {
      IntStream.range(0, sides.size())
          .filter(side -> !filled.get(side))
          .forEach(side -> explain(sides.get(side)));
    } else if (binary.operator().equals("unless")) {
      notes.accept(
          "The data is there, but `unless` removes it: each series of "
              + code(binary.left().text())
              + " has a match in "
              + code(binary.right().text())
              + ".");
    } else if (binary.filters() && (sides.size() == 1 || hasPairs(binary))) {
      notes.accept(
          "The data is there and the condition is not met: nothing passes "
              + code(binary.text())
              + "."
              + (sides.size() == 1 ? extent(sides.getFirst()) : ""));
    } else if (sides.size() == 2) {
      notes.accept(
          "Both sides of `"
              + binary.operator()
              + "` have data, but "
              + code(binary.text())
              + " pairs no series: they need equal labels at the same time."
              + examples(sides)
              + " on() or ignoring() chooses the labels to compare.");
    }
  }

  /**
   * Whether a comparison had anything to compare: with {@code bool} it keeps the pairs that fail.
   */
  private boolean hasPairs(Binary binary) {
    return !evaluate(
            "count",
            "last",
            "("
                + binary.left().text()
                + ") "
                + binary.operator()
                + " bool "
                + binary.matching()
                + (binary.matching().matches("(?i).*group_(left|right)") ? " ()" : "")
                + " ("
                + binary.right().text()
                + ")")
        .isEmpty();
  }

  private boolean hasData(Expression part) {
    if (part instanceof Subquery subquery) {
      return inside(subquery).hasData(subquery.inner());
    }
    if (part instanceof Selector selector) {
      String instant =
          selector.reach().range().isZero() ? part.text() : "last_over_time(" + part.text() + ")";
      return probes
          .hasLines(selector, read(selector))
          .orElseGet(() -> !evaluate("count", "last", instant).isEmpty());
    }
    return !evaluate("count", "last", part.text()).isEmpty();
  }

  private String extent(Expression part) {
    List<Attempt<List<Series>>> ends =
        call.each(List.of("min", "max"), 2, end -> evaluate(end, end, part.text()));
    try {
      double[] all =
          ends.stream()
              .flatMap(end -> end.get().stream())
              .flatMapToDouble(
                  series -> IntStream.range(0, series.size()).mapToDouble(series::value))
              .toArray();
      double[] numbers =
          Arrays.stream(all).filter(value -> !Double.isNaN(value)).sorted().toArray();
      if (numbers.length == 0) {
        return all.length == 0
            ? ""
            : " Every value is NaN, as 0/0 is, so this is no sign of health.";
      }
      String least = Numbers.brief(numbers[0]);
      String most = Numbers.brief(numbers[numbers.length - 1]);
      return least.equals(most)
          ? " The value compared is " + least + "."
          : " The values compared run from " + least + " to " + most + ".";
    } catch (Failure unknown) {
      return "";
    }
  }

  private String examples(List<Expression> sides) {
    List<String> labels =
        call.each(sides, 2, side -> evaluate("topk", "last", side.text())).stream()
            .flatMap(
                attempt ->
                    attempt instanceof Attempt.Done<List<Series>>(List<Series> found)
                        ? found.stream().limit(1)
                        : Stream.empty())
            .map(
                series -> code(Labels.format(Labels.without(series.labels(), Set.of(Labels.NAME)))))
            .toList();
    return labels.size() == 2
        ? " For example, the left has " + labels.get(0) + " and the right " + labels.get(1) + "."
        : "";
  }

  /** An aggregate of the expression, folded over the enclosing subqueries by {@code overTime}. */
  private List<Series> evaluate(String aggregate, String overTime, String expression) {
    String folded = expression;
    for (Subquery subquery : around.reversed()) {
      folded = overTime + "_over_time((" + folded + ")" + subquery.suffix() + ")";
    }
    spend.run();
    List<Series> found = new ArrayList<>();
    Probes.whole(
        probes.evaluate(
            aggregate + (aggregate.equals("topk") ? "(1, " : "(") + folded + ")", found::add));
    return found;
  }

  private Descent inside(Subquery subquery) {
    return new Descent(
        probes,
        call,
        window,
        spend,
        notes,
        Stream.concat(around.stream(), Stream.of(subquery)).toList());
  }

  private Window read(Selector selector) {
    Window evaluated = window;
    for (Subquery subquery : around) {
      evaluated = subquery.reach().read(evaluated, window);
    }
    return selector.reach().read(evaluated, window);
  }
}
