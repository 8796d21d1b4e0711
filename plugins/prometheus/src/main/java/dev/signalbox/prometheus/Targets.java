package dev.signalbox.prometheus;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Request;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.series.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code prometheus_targets}. */
final class Targets {
  private static final int LONGEST_ERROR = 300;

  enum State {
    DOWN,
    UP,
    ALL
  }

  record Arguments(@Doc("Which to list; the others are counted") @Default("down") State state) {}

  private record Scraped(
      Map<String, String> labels, String health, @Default("") String lastError) {}

  private record Group(String name, @Default("[]") List<Rule> rules) {}

  private record Rule(
      String name, @Default("unknown") String health, @Default("") String lastError) {}

  /** The rows of one endpoint: failing, not yet known, and healthy. */
  private record Tally(List<String> failing, List<String> unknown, List<String> healthy) {
    Tally() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    void add(String what, String health, String error) {
      List<String> rows =
          switch (health) {
            case "up", "ok" -> healthy;
            case "unknown" -> unknown;
            default -> failing;
          };
      rows.add(
          Text.oneLine(
              health.toUpperCase(Locale.ROOT)
                  + " "
                  + what
                  + (error.isEmpty() ? "" : ": " + Text.shorten(error, LONGEST_ERROR))));
    }

    String counts() {
      if (failing.isEmpty() && healthy.isEmpty() && unknown.isEmpty()) {
        return "this server has none";
      }
      return failing.size()
          + " failing, "
          + healthy.size()
          + " healthy"
          + (unknown.isEmpty() ? "" : ", " + unknown.size() + " not yet tried");
    }
  }

  private Targets() {}

  static Tool tool() {
    return Tool.reading(
            "prometheus_targets",
            "Show the scrape targets and rules that are failing, with their errors, and count the healthy. Use it when data is missing or an alert did not fire.")
        .on(Prometheus.class, Arguments.class, Text.class, Targets::answer);
  }

  private static Answer<Text> answer(Prometheus prometheus, Arguments arguments, Call call) {
    List<String> names = List.of("Targets", "Rules");
    List<Attempt<Found<Tally>>> read =
        call.each(
            names, 2, name -> name.equals("Targets") ? targets(prometheus) : rules(prometheus));
    if (read.stream().allMatch(Attempt.Failed.class::isInstance)) {
      read.getFirst().get();
    }
    StringJoiner heading = new StringJoiner(" ");
    Coverage coverage = Coverage.COMPLETE;
    Tally all = new Tally();
    for (int i = 0; i < names.size(); i++) {
      switch (read.get(i)) {
        case Attempt.Done<Found<Tally>>(Found<Tally> found) -> {
          heading.add(names.get(i) + ": " + found.value().counts() + ".");
          coverage = coverage.and(found.coverage());
          // Rules go first: one outage fails targets by the thousand, which would crowd them out.
          all.failing().addAll(0, found.value().failing());
          all.unknown().addAll(found.value().unknown());
          all.healthy().addAll(found.value().healthy());
        }
        case Attempt.Failed<Found<Tally>>(Failure failure) -> {
          heading.add(names.get(i) + ": could not be read.");
          coverage =
              coverage.and(
                  Coverage.lacking(
                      Coverage.Gap.PARTIAL,
                      names.get(i) + " could not be read: " + failure.what()));
        }
      }
    }
    List<String> rows =
        switch (arguments.state()) {
          case DOWN -> all.failing();
          case UP -> all.healthy();
          case ALL ->
              Stream.of(all.failing(), all.unknown(), all.healthy()).flatMap(List::stream).toList();
        };
    return Answer.of(
            Text.rows(heading.toString(), rows, "targets and rules")
                .outOf(rows.size(), "Query up by job to see the targets."))
        .with(coverage);
  }

  private static Found<Tally> targets(Prometheus prometheus) {
    Tally tally = new Tally();
    return new Found<>(
        tally,
        elements(
            prometheus.http().get("/api/v1/targets").query("state", "active"),
            "activeTargets",
            Scraped.class,
            target ->
                tally.add(
                    "target " + Labels.format(target.labels()),
                    target.health(),
                    prometheus.cleaner().clean(target.lastError()))));
  }

  private static Found<Tally> rules(Prometheus prometheus) {
    Tally tally = new Tally();
    return new Found<>(
        tally,
        elements(
            prometheus.http().get("/api/v1/rules").query("exclude_alerts", "true"),
            "groups",
            Group.class,
            group ->
                group
                    .rules()
                    .forEach(
                        rule ->
                            tally.add(
                                "rule " + rule.name() + " in group " + group.name(),
                                rule.health(),
                                prometheus.cleaner().clean(rule.lastError())))));
  }

  private static <T> Coverage elements(
      Request request, String list, Class<T> type, Consumer<T> sink) {
    return Prometheus.ENVELOPE.read(
        request,
        json -> {
          json.beginObject();
          for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (key.equals(list) && json.peek() == JsonReader.Kind.ARRAY) {
              json.beginArray();
              while (json.hasNext()) {
                sink.accept(json.read(type));
              }
            } else {
              json.skip();
            }
          }
        });
  }
}
