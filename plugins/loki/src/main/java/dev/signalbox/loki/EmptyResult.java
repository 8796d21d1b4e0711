package dev.signalbox.loki;

import static dev.signalbox.toolkit.empty.Suggestions.code;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.loki.LokiApi.Direction;
import dev.signalbox.toolkit.empty.Probes;
import dev.signalbox.toolkit.empty.Sightings;
import dev.signalbox.toolkit.empty.Suggestions;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.query.Expression.Selector;
import dev.signalbox.toolkit.query.LabelMatcher;
import dev.signalbox.toolkit.query.Parser;
import dev.signalbox.toolkit.query.Token;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks Loki why a query gave nothing. No probe scans more than the query did, but to find a
 * stream's one nearest line.
 */
final class EmptyResult implements Probes {
  private static final Duration AROUND = Duration.ofDays(3);
  private static final int SAMPLE = 50;
  private static final int MOST_STAGES = 8;

  private final LokiApi api;
  private final Window window;
  private final Duration step;
  private final Instant now;

  private EmptyResult(Loki loki, Window window, Duration step, Call call) {
    this.api = loki.api();
    this.window = window;
    this.step = step;
    this.now = call.now();
  }

  static Coverage lines(Loki loki, String query, Window window, Call call) {
    return series(loki, query, window, window.length(), call);
  }

  static Coverage series(Loki loki, String query, Window window, Duration step, Call call) {
    return Parser.logql(query)
        .map(new WhyEmpty(new EmptyResult(loki, window, step, call), window, call)::of)
        .orElse(Coverage.COMPLETE);
  }

  static Coverage listing(
      Loki loki, List<String> match, @Nullable String label, Window window, Call call) {
    return !match.stream().allMatch(LogQl::isSelector)
        ? Coverage.COMPLETE
        : new WhyEmpty(new EmptyResult(loki, window, window.length(), call), window, call)
            .ofListing(
                match.stream().flatMap(selector -> Parser.logql(selector).stream()).toList(),
                label);
  }

  @Override
  public String noun() {
    return "stream";
  }

  @Override
  public Coverage evaluate(String expression, Consumer<Series> sink) {
    return api.series(expression, window, step, 0, sampled -> sink.accept(sampled.series()));
  }

  @Override
  public Coverage labels(
      @Nullable String label, @Nullable String selector, Window read, Consumer<String> sink) {
    Set<String> found = new TreeSet<>();
    Coverage coverage = Coverage.COMPLETE;
    for (Window part : wide(read)) {
      coverage = coverage.and(api.labels(label, selector, part, found::add));
    }
    found.forEach(sink);
    return coverage;
  }

  @Override
  public String scope(Window read) {
    return wide(read).stream()
        .map(part -> "from " + Steps.onSeconds(part))
        .collect(Collectors.joining(" or "));
  }

  /**
   * Loki refuses a look at all of time, so this is the days around what was read and, if those are
   * past, the latest.
   */
  private List<Window> wide(Window read) {
    Instant start = Collections.min(List.of(read.start(), now)).minus(AROUND);
    Instant end = read.end().plus(AROUND);
    return end.isBefore(now)
        ? List.of(
            new Window(start, end),
            new Window(Collections.max(List.of(end, now.minus(AROUND))), now))
        : List.of(new Window(start, now));
  }

  @Override
  public Sightings sightings(List<LabelMatcher> matchers, Window read) {
    String selector = LabelMatcher.selector(matchers);
    List<Window> wide = wide(read);
    Window near = wide.getFirst();
    Instant middle = Collections.min(List.of(read.start(), near.end()));
    List<Instant> times =
        Stream.concat(
                time(selector, new Window(near.start(), middle), Direction.BACKWARD),
                time(selector, new Window(middle, near.end()), Direction.FORWARD))
            .toList();
    return times.isEmpty() && wide.size() > 1
        ? new Sightings(wide.getLast(), time(selector, wide.getLast(), Direction.BACKWARD).toList())
        : new Sightings(near, times);
  }

  private Stream<Instant> time(String selector, Window within, Direction direction) {
    return first(selector, within, 1, direction).stream().map(LogLine::time);
  }

  @Override
  public Optional<Boolean> hasLines(Selector selector, Window read) {
    return Optional.of(
        !first(selector.through(selector.stages().size()), read, 1, Direction.BACKWARD).isEmpty());
  }

  @Override
  public Optional<String> filtered(Selector selector, Window read) {
    int stages = selector.stages().size();
    List<LogLine> sample =
        stages == 0 ? List.of() : first(selector.through(0), read, SAMPLE, Direction.BACKWARD);
    if (sample.isEmpty()) {
      return Optional.empty();
    }
    if (stages > MOST_STAGES) {
      return Optional.of(
          "The data is there: "
              + code(selector.through(0))
              + " has lines in this window, and none passes the stages after it.");
    }
    int passed = 0;
    for (; passed + 1 < stages; passed++) {
      List<LogLine> left = first(selector.through(passed + 1), read, SAMPLE, Direction.BACKWARD);
      if (left.isEmpty()) {
        break;
      }
      sample = left;
    }
    List<Token> stage = selector.stages().get(passed);
    return Optional.of(
        "The data is there: "
            + code(selector.through(passed))
            + " has lines in this window, and none passes "
            + code(Token.join(stage))
            + "."
            + hint(stage, sample));
  }

  /** What the newest lines that reached the stage suggest. */
  private static String hint(List<Token> stage, List<LogLine> sample) {
    if (stage.size() == 2 && stage.getFirst().is("|=")) {
      String text = stage.getLast().value();
      if (sample.stream()
          .anyMatch(
              line ->
                  line.text().toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))) {
        return " Some have it in another case: use |~ \"(?i)…\".";
      }
      return sample.stream()
          .flatMap(line -> line.labels().entrySet().stream())
          .filter(
              label ->
                  label.getValue().equals(text)
                      || (text.matches("[\\p{XDigit}-]{16,36}")
                          && LogLine.TRACE_IDS.contains(label.getKey())))
          .findFirst()
          .map(
              label ->
                  " A line filter does not see labels or structured metadata: try "
                      + code("| " + label.getKey() + "=" + Labels.quote(text))
                      + ".")
          .orElse("");
    }
    if (stage.size() < 4
        || !stage.getFirst().is("|")
        || !stage.get(2).is("=", "==", "=~", ">", ">=", "<", "<=")) {
      return "";
    }
    String label = stage.get(1).text();
    Set<String> values =
        sample.stream()
            .flatMap(line -> Stream.ofNullable(line.labels().get(label)))
            .collect(Collectors.toSet());
    if (values.isEmpty()) {
      return " None of the newest "
          + sample.size()
          + " has the label "
          + Labels.quote(label)
          + "; a field of the line needs a parser first, such as | json or | logfmt."
          + Suggestions.names(
              label,
              sample.stream()
                  .flatMap(line -> line.labels().keySet().stream())
                  .collect(Collectors.toSet()));
    }
    return LabelMatcher.of(stage.subList(1, stage.size()))
        .map(
            matcher ->
                " The newest "
                    + sample.size()
                    + " have other values."
                    + Suggestions.values(matcher, values))
        .orElse("");
  }

  private List<LogLine> first(String query, Window within, int limit, Direction direction) {
    Found<List<LogLine>> found = api.lines(query, within, limit, direction);
    Probes.whole(found.coverage());
    return found.value();
  }
}
