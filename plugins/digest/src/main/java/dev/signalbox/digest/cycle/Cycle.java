package dev.signalbox.digest.cycle;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Claim;
import dev.signalbox.digest.archive.Deliveries;
import dev.signalbox.digest.archive.Periods;
import dev.signalbox.digest.archive.Periods.Period;
import dev.signalbox.digest.archive.Reports;
import dev.signalbox.digest.archive.Sql;
import dev.signalbox.digest.delivery.Courier;
import dev.signalbox.digest.findings.Scope;
import dev.signalbox.digest.findings.Template;
import dev.signalbox.digest.prose.Prose;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.settings.Channel;
import dev.signalbox.digest.settings.Model;
import dev.signalbox.digest.settings.Schedule;
import dev.signalbox.digest.settings.Sections;
import dev.signalbox.toolkit.Severity;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one report for each source: read, judge, write, and store it with the deliveries it is
 * owed.
 */
public record Cycle(
    PluginContext context,
    Supplier<Sections> settings,
    Archive archive,
    Poll poll,
    Prose prose,
    Courier courier) {
  /** The time that a cycle and its first deliveries get. */
  public static final Duration LIMIT = Duration.ofMinutes(12);

  /** How a cycle went for one source. */
  public enum Outcome {
    REPORTED,
    NOTHING_TO_READ,
    TAKEN
  }

  /** A trigger's digests, which move neither the schedule nor the period. */
  public Map<String, Outcome> triggered(Set<String> sources, Call call) {
    // Fails before any source or model is asked, if the archive cannot be written.
    archive.change(_ -> {});
    return run(Report.Type.DIGEST, sources, null, call);
  }

  /**
   * Reports on those of the sources whose lock is free and, given a schedule, that are still due.
   */
  Map<String, Outcome> run(
      Report.Type type, Set<String> names, @Nullable Schedule schedule, Call call) {
    List<SourceRef<Source>> sources =
        call.sources().stream().filter(source -> names.contains(source.name())).toList();
    Function<SourceRef<Source>, String> lock = source -> type + " " + source.name();
    try (Claim claim = archive.claim(sources.stream().map(lock).toList())) {
      List<Attempt<Outcome>> attempts =
          call.each(
              sources,
              Poll.WIDTH,
              source ->
                  claim.names().contains(lock.apply(source))
                      ? one(type, source, schedule, call)
                      : Outcome.TAKEN);
      Map<String, Outcome> outcomes = new LinkedHashMap<>();
      for (int i = 0; i < sources.size(); i++) {
        outcomes.put(sources.get(i).name(), attempts.get(i).get());
      }
      return outcomes;
    }
  }

  private Outcome one(
      Report.Type type, SourceRef<Source> source, @Nullable Schedule schedule, Call call) {
    Instant now = call.now();
    Period before =
        archive.read(sql -> new Periods(sql, type).of(source.name())).orElse(Period.NONE);
    if (schedule != null && !Scheduler.isDue(before, schedule, now)) {
      return Outcome.TAKEN;
    }
    Scope scope = Scope.of(type, before.coveredUntil(), now, settings.get().digest().zone());
    Reading reading = new Reading(poll, source, scope, call);
    Report report = reading.lines().isEmpty() ? null : write(source.name(), scope, reading);
    List<Channel> channels = courier.channels();
    if (Thread.currentThread().isInterrupted()) {
      throw new Failure(
          Failure.Kind.CANCELED, "The cycle was stopped before its report was stored", "");
    }
    return archive.write(
        sql -> {
          Periods periods = new Periods(sql, type);
          Period current = periods.of(source.name());
          // A lock is lost with its connection, so a replica may have got here first after all.
          if (schedule != null && !Scheduler.isDue(current, schedule, now)) {
            return Outcome.TAKEN;
          }
          Instant skipped = report == null ? now : null;
          periods.put(
              source.name(),
              schedule == null
                  ? new Period(
                      current.coveredUntil(), current.scheduledAt(), current.dueAt(), skipped)
                  : new Period(
                      reading.coversPeriod() ? now : scope.period().start(),
                      now,
                      schedule.after(now),
                      skipped));
          return report == null ? Outcome.NOTHING_TO_READ : store(sql, report, channels);
        });
  }

  private static Outcome store(Sql sql, Report report, List<Channel> channels) {
    long id = new Reports(sql).add(report);
    channels.forEach(channel -> new Deliveries(sql).owe(id, channel, report.createdAt()));
    return Outcome.REPORTED;
  }

  /** The model's words only ever follow the whole of the rules' text. */
  private Report write(String source, Scope scope, Reading reading) {
    Template template =
        new Template(
            source,
            scope,
            Stream.concat(scope.shortfall().stream(), reading.lines().stream()).toList(),
            context.cleaner());
    String text = template.text();
    Model model = context.demo() ? null : settings.get().digest().llm();
    Optional<String> summary = model == null ? Optional.empty() : prose.summary(model, text);
    return new Report(
        0,
        scope.type(),
        source,
        context.clock().instant().truncatedTo(ChronoUnit.MILLIS),
        scope.period().start(),
        scope.period().end(),
        text
            + summary
                .map(words -> "\n\nA model's summary, which has no say in the verdict: " + words)
                .orElse(""),
        reading.active().size(),
        reading.active().stream()
            .anyMatch(
                alert ->
                    alert.state() == Alerts.State.FIRING
                        && Severity.of(alert.labels()) == Severity.CRITICAL),
        model != null && summary.isEmpty(),
        List.of(),
        template.verdict());
  }
}
