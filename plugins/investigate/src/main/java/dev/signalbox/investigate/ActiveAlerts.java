package dev.signalbox.investigate;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Range;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.Phrases;
import dev.signalbox.toolkit.Severity;
import dev.signalbox.toolkit.series.Labels;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code get_active_alerts}. */
final class ActiveAlerts {
  private static final int AT_ONCE = 64;

  /** An alert belongs to the group of the first of these labels that it has. */
  private static final List<String> CORRELATING =
      List.of("service", "service_name", "app", "job", "instance", "alertname");

  private static final Comparator<Alerts.Alert> WORST_FIRST =
      Comparator.<Alerts.Alert, Severity>comparing(alert -> Severity.of(alert.labels()))
          .thenComparing(Alerts.Alert::state)
          .thenComparing(Alerts.Alert::since)
          .thenComparing(alert -> Labels.format(alert.labels()));

  record Arguments(
      @Doc("One source's name; default all") @Nullable String source,
      @Doc("Alerts for each source") @Default("100") @Range(max = 10_000) int limit) {}

  record Alert(
      String name,
      Alerts.State state,
      Instant since,
      Map<String, String> labels,
      @Sparse Map<String, String> annotations) {}

  record Group(
      String correlationKey,
      @Doc("The worst in the whole group") Severity severity,
      List<Alert> alerts) {}

  record Row(
      String source,
      @Sparse @Nullable String error,
      @Doc("Null when the source could not be read") @Nullable Integer alertsTotal,
      @Sparse int alertsOmitted,
      List<Group> groups) {}

  record Result(
      @Doc("The source asked for; empty for all") String source,
      @Doc("Over the sources that answered; null when none did")
          @Nullable Integer scrapedAlertsTotal,
      @Doc("Above zero, the total is only a floor") int sourcesUnscraped,
      List<Row> sources) {}

  private ActiveAlerts() {}

  static Tool tool() {
    return Tool.reading(
            "get_active_alerts",
            "What is firing or pending now, read live from every source and grouped by service, worst first. A source that could not be read has an error and a null total, which never means zero."
                + Phrases.TOTALS)
        .of(Arguments.class, Result.class, ActiveAlerts::answer);
  }

  private static Answer<Result> answer(Arguments arguments, Call call) {
    List<SourceRef<Alerts>> sources = call.sources(Alerts.class, arguments.source());
    List<Attempt<Found<List<Alerts.Alert>>>> attempts =
        call.each(sources, AT_ONCE, source -> source.get().active());
    List<Row> rows = new ArrayList<>();
    Map<String, List<Alerts.Alert>> read = new HashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      if (attempts.get(i) instanceof Attempt.Done<?>) {
        read.put(sources.get(i).name(), attempts.get(i).get().value());
      }
    }
    Coverage coverage = Covered.remove(sources, read);
    for (int i = 0; i < sources.size(); i++) {
      String name = sources.get(i).name();
      switch (attempts.get(i)) {
        case Attempt.Done<Found<List<Alerts.Alert>>>(Found<List<Alerts.Alert>> found) -> {
          rows.add(row(name, read.getOrDefault(name, found.value()), arguments.limit()));
          coverage = coverage.and(found.coverage());
        }
        case Attempt.Failed<Found<List<Alerts.Alert>>>(Failure failure) -> {
          rows.add(new Row(name, failure.getMessage(), null, 0, List.of()));
          coverage =
              coverage.and(
                  Coverage.lacking(
                      Coverage.Gap.PARTIAL,
                      "Source \"" + name + "\" could not be read, so its alerts are unknown."));
        }
      }
    }
    List<Integer> totals =
        rows.stream().flatMap(row -> Stream.ofNullable(row.alertsTotal())).toList();
    Integer total = totals.stream().reduce(Integer::sum).orElse(null);
    return Answer.of(
            new Result(
                requireNonNullElse(arguments.source(), ""),
                total,
                rows.size() - totals.size(),
                rows))
        .with(coverage);
  }

  /**
   * The cap falls before the grouping, so that one group's warnings cannot push out another's
   * critical alert.
   */
  private static Row row(String source, List<Alerts.Alert> alerts, int limit) {
    Map<String, List<Alerts.Alert>> groups =
        alerts.stream()
            .sorted(WORST_FIRST)
            .limit(limit)
            .collect(
                Collectors.groupingBy(ActiveAlerts::key, LinkedHashMap::new, Collectors.toList()));
    return new Row(
        source,
        null,
        alerts.size(),
        Math.max(0, alerts.size() - limit),
        groups.entrySet().stream()
            .map(
                group ->
                    new Group(
                        group.getKey(),
                        Severity.of(group.getValue().getFirst().labels()),
                        group.getValue().stream().map(ActiveAlerts::shown).toList()))
            .toList());
  }

  private static String key(Alerts.Alert alert) {
    return CORRELATING.stream()
        .filter(alert.labels()::containsKey)
        .findFirst()
        .map(label -> label + "=" + alert.labels().get(label))
        .orElse("");
  }

  private static Alert shown(Alerts.Alert alert) {
    return new Alert(
        alert.labels().getOrDefault("alertname", ""),
        alert.state(),
        alert.since().truncatedTo(ChronoUnit.SECONDS),
        Labels.without(alert.labels(), Set.of("alertname")),
        alert.annotations());
  }
}
