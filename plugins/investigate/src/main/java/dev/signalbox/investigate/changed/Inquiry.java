package dev.signalbox.investigate.changed;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Range;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.Phrases;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call: reads every source at once until shortly before the deadline, and reports what it has.
 */
public final class Inquiry {
  private static final int AT_ONCE = 16;

  record Arguments(
      @Doc("One source's name; default all") @Nullable String source,
      @Doc("Default an hour before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Time before start that counts as normal") @Default("1h") Duration baseline,
      @Doc("Label matchers, such as {namespace=\"prod\"}") @Nullable String match,
      @Doc("Label that names suspects; default service, app, job or instance")
          @Nullable String groupBy,
      @Doc("Suspects") @Default("5") @Range(max = 20) int limit) {}

  private record Reading(String source, String what, Runnable work) {}

  private Inquiry() {}

  public static Tool tool() {
    return Tool.reading(
            "what_changed",
            "Start here in an incident. Compares a window with the time before it over all metrics, logs and alerts, and ranks suspects, likely cause first, each with onset and evidence. Needs no query. changed is false if all was quiet, null if nothing was found but data went unread."
                + Phrases.TOTALS)
        .of(Arguments.class, Report.Result.class, Inquiry::answer);
  }

  /** The time left, less what it takes to draw conclusions from what did arrive. */
  static Duration workingTime(Call call) {
    Duration left = call.timeLeft();
    return left.minusMillis(Math.min(left.toMillis() / 8, 1000));
  }

  private static Answer<Report.Result> answer(Arguments arguments, Call call) {
    Question question = Question.of(arguments, call.now());
    List<SourceRef<Source>> sources = call.sources(Source.class, arguments.source());
    Board board = new Board(call, question.match());
    List<Reading> readings = new ArrayList<>();
    for (SourceRef<Source> source : sources) {
      String name = source.name();
      if (source.failure().isPresent()) {
        readings.add(new Reading(name, "data", source::get));
        continue;
      }
      if (source.get() instanceof Alerts alerts) {
        boolean covered =
            sources.stream()
                .anyMatch(
                    other -> !other.name().equals(name) && alerts.covers().contains(other.name()));
        readings.add(
            new Reading(
                name,
                "alerts",
                () -> new AlertReader(name, question, board).read(alerts, covered)));
      }
      if (source.get() instanceof Logs logs) {
        readings.add(
            new Reading(name, "logs", () -> new LogReader(name, question, board).read(logs)));
      }
      if (source.get() instanceof Metrics metrics) {
        readings.add(
            new Reading(
                name,
                "metrics",
                () -> new MetricReader(name, question, board, call).read(metrics)));
      }
    }
    if (readings.isEmpty()) {
      throw new Failure(
          Failure.Kind.NOT_CONFIGURED,
          (arguments.source() == null ? "No source has" : "This source has no")
              + " metrics, logs or alerts",
          "list_sources shows what each source can do.");
    }
    List<Attempt<Boolean>> attempts =
        call.each(
            readings,
            AT_ONCE,
            reading ->
                call.within(
                    workingTime(call),
                    () -> {
                      reading.work().run();
                      return true;
                    }));
    for (int i = 0; i < readings.size(); i++) {
      if (attempts.get(i) instanceof Attempt.Failed<Boolean>(Failure failure)) {
        board.failed(readings.get(i).source(), "its " + readings.get(i).what(), failure);
      }
    }
    return Report.of(question, board.close(), arguments.limit());
  }
}
