package dev.signalbox.investigate;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Range;
import dev.signalbox.api.Registry;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.Phrases;
import dev.signalbox.toolkit.logs.LogPattern;
import dev.signalbox.toolkit.logs.LogSample;
import dev.signalbox.toolkit.logs.Miner;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code log_patterns}. */
final class LogPatterns {
  /** The most lines to read, and the most error lines besides. Loki refuses more by default. */
  private static final int SAMPLE = 5000;

  record Arguments(
      @Doc("A LogQL log query or an Elasticsearch query string; default all lines")
          @Nullable String query,
      @Doc("Elasticsearch index pattern") @Nullable String index,
      @Doc("Default an hour before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Patterns to show") @Default("20") @Range(max = 200) int limit) {}

  record Result(
      int linesExamined,
      @Doc("Lines went unread, or patterns unshown") @Sparse boolean truncated,
      int patternsTotal,
      @Sparse int patternsOmitted,
      List<PatternRow> patterns) {}

  private LogPatterns() {}

  static void register(Registry registry) {
    registry.tool(
        Tool.reading(
                "log_patterns",
                "Sums up a window of logs as message templates with counts, errors first however rare. Use it before reading lines. A busy source is sampled, and its error lines are read separately."
                    + Phrases.TOTALS)
            .on(Logs.class, Arguments.class, Result.class, LogPatterns::answer));
    registry.command(PatternsCommand.command(registry.context()));
  }

  private static Answer<Result> answer(Logs logs, Arguments arguments, Call call) {
    Window window = Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), call.now());
    Logs.Filter filter = new Logs.Filter(window, arguments.query(), arguments.index());
    LogSample sample = LogSample.read(logs, filter, SAMPLE).withRareErrors(logs, filter, SAMPLE);
    List<LogPattern.Lines> found = LogPattern.withLines(sample.lines());
    List<LogPattern> patterns = found.stream().map(LogPattern.Lines::pattern).toList();
    List<PatternRow> shown = found.stream().limit(arguments.limit()).map(PatternRow::of).toList();
    List<LogPattern> omitted = patterns.subList(shown.size(), patterns.size());
    Answer<Result> answer =
        Answer.of(
                new Result(
                    sample.lines().size(),
                    sample.sampled() || !omitted.isEmpty(),
                    patterns.size(),
                    omitted.size(),
                    shown))
            .note(scope(sample, window))
            .with(sample.coverage());
    if (sample.sampled()) {
      answer = answer.note(sampling(sample, logs, filter));
    }
    if (!omitted.isEmpty()) {
      answer =
          answer.note(
              "Not shown: %d patterns of %d lines, %d of the patterns errors. Raise limit or narrow the query."
                  .formatted(
                      omitted.size(),
                      omitted.stream().mapToLong(LogPattern::count).sum(),
                      omitted.stream().filter(LogPattern::isError).count()));
    }
    if (patterns.stream().anyMatch(pattern -> pattern.template().equals(Miner.OTHERS))) {
      answer = answer.with(Coverage.lacking(Coverage.Gap.PARTIAL, PatternsCommand.CROWDED));
    }
    return answer;
  }

  private static String scope(LogSample sample, Window window) {
    return sample.lines().isEmpty() && sample.coverage().isComplete()
        ? "No line matched from " + window + ". Check the query, or widen the window."
        : "Window: " + window + ".";
  }

  private static String sampling(LogSample sample, Logs logs, Logs.Filter filter) {
    return "Counts come from a sample: with the error lines, "
        + sample.lines().size()
        + total(logs, filter)
        + " lines across the window"
        + (sample.errorsSampled()
            ? ". Errors were sampled too, so a rare error may be missing. Narrow the window or the query for exact counts."
            : ". Error lines were read separately and in full, so their counts are exact.");
  }

  /** The patterns are worth having without the total. */
  private static String total(Logs logs, Logs.Filter filter) {
    try {
      Found<Long> count = logs.count(filter);
      return (count.coverage().isComplete() ? " of " : " of at least ") + count.value();
    } catch (Failure _) {
      return " of an unknown number of";
    }
  }
}
