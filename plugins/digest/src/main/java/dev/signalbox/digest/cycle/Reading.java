package dev.signalbox.digest.cycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Rest;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.digest.archive.Episodes;
import dev.signalbox.digest.archive.Health;
import dev.signalbox.digest.findings.AlertFindings;
import dev.signalbox.digest.findings.Line;
import dev.signalbox.digest.findings.LogFindings;
import dev.signalbox.digest.findings.MetricFindings;
import dev.signalbox.digest.findings.Scope;
import dev.signalbox.digest.findings.Spell;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that one source has to say of a period, read in parallel through its capabilities. Each
 * failure becomes a line.
 */
final class Reading {
  private static final int PARTS_AT_ONCE = 8;
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /**
   * The source answered and refused the question, so asking again about a longer period is no cure.
   */
  private static final Set<Failure.Kind> REFUSALS =
      EnumSet.of(
          Failure.Kind.BAD_DATA,
          Failure.Kind.EXECUTION,
          Failure.Kind.TOO_LARGE,
          Failure.Kind.INVALID_ARGUMENT);

  private record Part(String name, Supplier<List<Line>> read) {}

  private record Stored(
      List<Episodes.Episode> episodes,
      Optional<Instant> watchedSince,
      List<Health.Outage> outages) {}

  private record StoredLabels(@Rest Map<String, String> all) {}

  private final Poll poll;
  private final SourceRef<Source> source;
  private final Scope scope;
  private final List<String> ignored;
  private final List<Line> lines = new ArrayList<>();
  private final Map<String, Failure> failures = new LinkedHashMap<>();
  private final AtomicReference<Poll.@Nullable Look> look = new AtomicReference<>();
  private volatile @Nullable List<Alerts.Episode> history;
  private List<Alerts.Alert> active = List.of();

  Reading(Poll poll, SourceRef<Source> source, Scope scope, Call call) {
    this.poll = poll;
    this.source = source;
    this.scope = scope;
    ignored = poll.settings().get().digest().ignoreAlerts();
    List<Part> parts = parts(call);
    List<Attempt<List<Line>>> attempts =
        call.within(LIMIT, () -> call.each(parts, PARTS_AT_ONCE, part -> part.read().get()));
    // The first part fails only if the archive does, and then no report can be made.
    attempts.getFirst().get();
    for (int i = 1; i < parts.size(); i++) {
      switch (attempts.get(i)) {
        case Attempt.Done<List<Line>>(List<Line> found) -> lines.addAll(found);
        case Attempt.Failed<List<Line>>(Failure failure) ->
            failures.put(parts.get(i).name(), failure);
      }
    }
    Poll.Look seen = requireNonNull(look.get());
    alerts(seen);
    Failure down = seen.down();
    if (down != null) {
      failures.values().removeIf(failure -> failure.kind() == down.kind());
      failures.put("the source", down);
    }
    failures.forEach((part, failure) -> lines.add(Line.failed(part, failure)));
  }

  /** Empty for a source that is up and has nothing for a report to read. */
  List<Line> lines() {
    return lines;
  }

  /** The alerts that were active, whatever their state. */
  List<Alerts.Alert> active() {
    return active;
  }

  /** Whether the next report may start where this one ends. */
  boolean coversPeriod() {
    return !failures.containsKey("the source")
        && failures.values().stream().allMatch(failure -> REFUSALS.contains(failure.kind()));
  }

  private List<Part> parts(Call call) {
    List<Part> parts =
        new ArrayList<>(
            List.of(
                new Part(
                    "the source",
                    () -> {
                      look.set(poll.look(source, call));
                      return List.of();
                    })));
    Source started = source.failure().isEmpty() ? source.get() : null;
    if (started instanceof Alerts alerts) {
      parts.add(new Part("the alert history", () -> history(alerts)));
    }
    if (started instanceof Logs logs) {
      parts.add(new Part("the logs", () -> LogFindings.read(logs, scope, call)));
    }
    if (started instanceof Metrics metrics) {
      try {
        metrics
            .queries()
            .forEach(
                query ->
                    parts.add(
                        new Part(
                            "query " + query.name(),
                            () -> MetricFindings.read(metrics, query, scope))));
      } catch (RuntimeException e) {
        parts.add(
            new Part(
                "the list of queries",
                () -> {
                  throw e;
                }));
      }
    }
    return parts;
  }

  private List<Line> history(Alerts alerts) {
    try {
      Found<List<Alerts.Episode>> found = alerts.history(scope.alerts());
      history = found.value();
      return Line.gaps("the alert history", found.coverage());
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.NOT_CONFIGURED) {
        throw failure;
      }
      return List.of();
    }
  }

  private void alerts(Poll.Look seen) {
    Stored stored =
        poll.archive()
            .read(
                sql ->
                    new Stored(
                        new Episodes(sql, source.name()).since(scope.alerts().start()),
                        new Episodes(sql, source.name()).watchedSince(),
                        new Health(sql).outages(source.name(), scope.period().start())))
            .orElseThrow();
    AlertFindings findings = new AlertFindings(scope);
    lines.addAll(findings.outages(stored.outages()));
    Attempt<Found<List<Alerts.Alert>>> attempt = seen.active();
    if (attempt == null && source.failure().isEmpty()) {
      return;
    }
    Found<List<Alerts.Alert>> found =
        attempt instanceof Attempt.Done<Found<List<Alerts.Alert>>> done ? done.value() : null;
    List<Spell> spells =
        new ArrayList<>(spells(stored, found != null && found.coverage().isComplete()));
    if (found != null) {
      active = found.value().stream().filter(alert -> counts(alert.labels())).toList();
      active.stream()
          .filter(alert -> alert.state() == Alerts.State.PENDING)
          .forEach(
              alert ->
                  spells.add(
                      new Spell(
                          poll.masked(alert.labels()), "", alert.state(), alert.since(), null)));
      lines.addAll(Line.gaps("the active alerts", found.coverage()));
      lines.add(findings.tally(spells, ignored));
      if (history == null && !failures.containsKey("the alert history")) {
        lines.addAll(findings.unwatched(stored.watchedSince().orElse(scope.period().end())));
      }
    } else if (attempt instanceof Attempt.Failed<?>(Failure failure)) {
      failures.put("the active alerts", failure);
    }
    lines.addAll(findings.of(spells));
  }

  /**
   * What the history shows as still firing has just ended if a whole reading of the present lacks
   * it.
   */
  private List<Spell> spells(Stored stored, boolean presentKnown) {
    Instant now = scope.period().end();
    List<Spell> recorded =
        stored.episodes().stream()
            .map(
                episode ->
                    new Spell(
                        poll.context().json().read(episode.labels(), StoredLabels.class).all(),
                        episode.summary(),
                        episode.state(),
                        episode.start(),
                        episode.end()))
            .toList();
    List<Spell> told =
        requireNonNullElse(history, List.<Alerts.Episode>of()).stream()
            .map(
                episode ->
                    new Spell(
                        poll.masked(episode.labels()),
                        "",
                        Alerts.State.FIRING,
                        episode.start(),
                        episode.end() == null && presentKnown ? now : episode.end()))
            .toList();
    return Spell.join(recorded, told, now).stream()
        .filter(spell -> counts(spell.labels()))
        .toList();
  }

  private boolean counts(Map<String, String> labels) {
    return !ignored.contains(labels.getOrDefault("alertname", ""));
  }
}
