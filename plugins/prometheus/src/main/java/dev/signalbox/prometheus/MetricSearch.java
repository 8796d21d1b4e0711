package dev.signalbox.prometheus;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Range;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.wire.NameList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code prometheus_search_metrics}. Names come from storage, which alone says what can be queried.
 */
final class MetricSearch {
  private static final int LONGEST_PATTERN = 500;
  private static final int LONGEST_HELP = 200;
  private static final int MOST_REPEATS = 2000;

  record Arguments(
      @Doc("Text or RE2 pattern to find in names, in any case; . lists all") String pattern,
      @Doc("Most names to show") @Default("50") @Range(max = 1000) int limit) {}

  private MetricSearch() {}

  static Tool tool() {
    return Tool.reading(
            "prometheus_search_metrics",
            "Find metric names, with their type, unit and help text. Start here when you do not know what a metric is called.")
        .on(Prometheus.class, Arguments.class, Text.class, MetricSearch::answer);
  }

  private static Answer<Text> answer(Prometheus prometheus, Arguments arguments, Call call) {
    Pattern pattern = compile(arguments.pattern());
    NameList names = new NameList(arguments.limit());
    AtomicLong all = new AtomicLong();
    Coverage coverage =
        Prometheus.ENVELOPE.list(
            prometheus.labels(Labels.NAME, List.of(), null, null),
            String.class,
            name -> {
              all.incrementAndGet();
              if (pattern.matcher(name).find()) {
                names.add(name);
              }
            });
    if (names.total() == 0) {
      return Answer.text(
              "None of the "
                  + all
                  + " metric names matches "
                  + Labels.quote(arguments.pattern())
                  + ".")
          .with(coverage);
    }
    Map<String, Metadata> metadata = Map.of();
    try {
      metadata =
          call.within(call.timeLeft().dividedBy(2), () -> Metadata.of(prometheus, names.first()));
    } catch (Failure failure) {
      coverage =
          coverage.note(
              "Warning: types and help are missing, because the metadata could not be read: "
                  + failure.what());
    }
    List<String> rows = new ArrayList<>();
    for (String name : names.first()) {
      rows.add(Text.oneLine(name + describe(metadata.get(name))));
    }
    String heading =
        names.total() + " metric names match " + Labels.quote(arguments.pattern()) + ":";
    return Answer.of(
            Text.rows(heading, rows, "names")
                .outOf(names.total(), "Raise limit, or narrow the pattern."))
        .with(coverage);
  }

  private static String describe(@Nullable Metadata known) {
    if (known == null) {
      return "";
    }
    return " ("
        + known.type()
        + (known.unit().isEmpty() ? "" : ", " + known.unit())
        + ")"
        + (known.help().isEmpty() ? "" : " " + Text.shorten(known.help(), LONGEST_HELP));
  }

  private static Pattern compile(String pattern) {
    // Nested counts such as (a{1000}){1000} multiply the size of the compiled program.
    double repeats =
        java.util.regex.Pattern.compile("\\{(?:\\d*,)?(\\d+),?}")
            .matcher(Text.shorten(pattern, LONGEST_PATTERN))
            .results()
            .mapToDouble(count -> Math.max(1, Double.parseDouble(count.group(1))))
            .reduce(1, (a, b) -> a * b);
    if (pattern.length() > LONGEST_PATTERN || repeats > MOST_REPEATS) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "pattern is over "
              + LONGEST_PATTERN
              + " characters, or repeats more than "
              + MOST_REPEATS
              + " times",
          "Give a simpler one.");
    }
    try {
      return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      throw Failure.invalidArgument(
          "pattern is not valid RE2: " + e.getDescription(),
          "Give plain text to find it anywhere in a name; any text is .*, not *.");
    }
  }
}
