package dev.signalbox.digest.findings;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.Severity;
import dev.signalbox.toolkit.change.Surge;
import dev.signalbox.toolkit.logs.LogPattern;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The error patterns that are new or surging, against the period before. */
public record LogFindings(
    Scope scope, Found<List<Logs.Line>> during, Found<List<Logs.Line>> before) {
  private static final int LINES = 5000;
  private static final int SHOWN = 5;
  private static final double SURGE = 3;

  /** Fewer lines than this are no surge, whatever their rate. */
  private static final int FEWEST = 10;

  public static List<Line> read(Logs source, Scope scope, Call call) {
    List<Attempt<Found<List<Logs.Line>>>> both =
        call.each(
            List.of(scope.period(), scope.before()),
            2,
            window -> source.errors(Logs.Filter.of(window), LINES));
    Found<List<Logs.Line>> during = both.getFirst().get();
    List<Line> lines = new ArrayList<>(Line.gaps("the error lines", during.coverage()));
    Found<List<Logs.Line>> before;
    try {
      before = both.getLast().get();
    } catch (Failure failure) {
      lines.add(Line.failed("the error lines of the period before", failure));
      before = new Found<>(List.of(), Coverage.lacking(Coverage.Gap.PARTIAL, failure.what()));
    }
    lines.addAll(new LogFindings(scope, during, before).lines());
    // No errors is good news only from logs that still arrive.
    Window latest =
        Window.ending(
            scope.period().end(),
            Collections.max(List.of(scope.period().length(), Duration.ofHours(1))));
    if (during.value().isEmpty() && source.sample(Logs.Filter.of(latest), 1).value().isEmpty()) {
      lines.add(
          Line.unread(
              Severity.WARNING,
              "There are no log lines at all in this period, so the lack of errors shows nothing."));
    }
    return lines;
  }

  private List<Line> lines() {
    List<Line> found = new ArrayList<>();
    int patterns = 0;
    for (LogPattern.Lines group :
        LogPattern.withLines(
            Stream.concat(before.value().stream(), during.value().stream()).toList())) {
      List<Logs.Line> now =
          group.lines().stream()
              .filter(line -> !line.time().isBefore(scope.period().start()))
              .toList();
      if (!now.isEmpty()) {
        patterns++;
        judge(group, now).ifPresent(found::add);
      }
    }
    List<Line> lines =
        new ArrayList<>(Line.few(found, SHOWN, "error patterns that are new or surging"));
    lines.add(
        Line.context(
            "Logs: "
                + atLeast(during)
                + Scope.count(during.value().size(), "error line")
                + " in "
                + Scope.count(patterns, "pattern")
                + "; "
                + atLeast(before)
                + before.value().size()
                + " in the "
                + lengthBefore()
                + " before."));
    return lines;
  }

  private Optional<Line> judge(LogPattern.Lines group, List<Logs.Line> now) {
    LogPattern pattern = group.pattern();
    int earlier = group.lines().size() - now.size();
    boolean wholeBefore = before.coverage().isComplete();
    // A sample's counts cannot be set against another's, but its shares can.
    double expected =
        wholeBefore
            ? (double) earlier
                * scope.period().length().toMillis()
                / scope.before().length().toMillis()
            : (double) earlier * during.value().size() / Math.max(1, before.value().size());
    // A burst of minutes is lost in a whole day's count.
    Optional<Surge> burst =
        wholeBefore && earlier > 0 && now.size() >= FEWEST
            ? Surge.of(
                    group.lines().stream().map(Logs.Line::time).toList(),
                    scope.both(),
                    scope.period().start())
                .filter(surge -> surge.count() >= FEWEST)
            : Optional.empty();
    String what;
    Severity severity = Severity.WARNING;
    if (earlier == 0) {
      what = wholeBefore ? "New error" : "Error not in what was read of the period before";
      severity =
          wholeBefore || now.size() >= FEWEST || pattern.level().equals("FATAL")
              ? Severity.WARNING
              : Severity.INFO;
    } else if (now.size() >= FEWEST
        && now.size() >= SURGE * expected
        && (wholeBefore || !during.coverage().isComplete())) {
      what =
          "Surging error (" + atLeast(before) + earlier + " in the " + lengthBefore() + " before)";
    } else if (burst.isPresent()) {
      what =
          "Burst of "
              + burst.get().count()
              + " at "
              + scope.time(burst.get().onset())
              + " of a known error";
    } else if (now.stream().anyMatch(line -> line.level().equals("FATAL"))) {
      what = "Fatal error, as before";
    } else {
      return Optional.empty();
    }
    List<String> services =
        now.stream()
            .map(Logs.Line::service)
            .filter(service -> !service.isEmpty())
            .distinct()
            .sorted()
            .toList();
    String where =
        services.isEmpty()
            ? ""
            : " in "
                + (services.size() > 3
                    ? services.size() + " services"
                    : String.join(", ", services));
    return Optional.of(
        Line.of(
            Line.Kind.LOG,
            severity,
            now.size(),
            what
                + where
                + ", "
                + atLeast(during)
                + Scope.count(now.size(), "line")
                + " from "
                + scope.time(
                    now.stream().map(Logs.Line::time).min(Instant::compareTo).orElseThrow())
                + ": "
                + pattern.template()));
  }

  private String lengthBefore() {
    return Scope.length(scope.before().length().plusMillis(1));
  }

  private static String atLeast(Found<?> found) {
    return found.coverage().isComplete() ? "" : "at least ";
  }
}
