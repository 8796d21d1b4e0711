package dev.signalbox.digest.findings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.digest.archive.Health;
import dev.signalbox.toolkit.Severity;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A line for each alert that is open, pending or has cleared, with its instances counted together.
 */
public record AlertFindings(Scope scope) {
  private static final int NOISIEST = 5;

  private record Group(String name, Severity severity, Alerts.State state, boolean open) {}

  public List<Line> of(List<Spell> spells) {
    List<Spell> current =
        spells.stream()
            .filter(spell -> spell.end() == null || spell.end().isAfter(scope.period().start()))
            .toList();
    List<Line> lines = new ArrayList<>();
    current.stream()
        .sorted(Comparator.comparing(Spell::start))
        .collect(
            Collectors.groupingBy(
                spell ->
                    new Group(spell.name(), spell.severity(), spell.state(), spell.end() == null),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (group, members) -> {
              if (group.open()) {
                lines.add(open(group, members));
              } else if (!scope.isTrends()) {
                lines.add(cleared(group, members));
              }
            });
    if (scope.isTrends()) {
      lines.addAll(noisiest(spells));
    }
    return lines;
  }

  /** What was looked at, for a source whose alerts could be read. */
  public Line tally(List<Spell> spells, List<String> ignored) {
    long count =
        spells.stream()
            .filter(
                spell ->
                    spell.state() != Alerts.State.PENDING
                        && (spell.end() == null || spell.end().isAfter(scope.period().start())))
            .count();
    String before =
        scope.isTrends()
            ? ", "
                + spells.stream()
                    .filter(spell -> spell.start().isBefore(scope.period().start()))
                    .count()
                + " the week before"
            : "";
    return Line.context(
        "Alerts: "
            + Scope.count(count, "episode")
            + " seen"
            + before
            + (ignored.isEmpty() ? "." : "; ignoring " + String.join(", ", ignored) + "."));
  }

  /** That a source with no history of its own was not watched throughout. */
  public List<Line> unwatched(Instant watchedSince) {
    return watchedSince.isAfter(scope.period().start())
        ? List.of(
            Line.unread(
                Severity.INFO,
                "This source keeps no alert history and has been watched only since "
                    + scope.time(watchedSince)
                    + ", so an alert that cleared earlier may be missing."))
        : List.of();
  }

  /** That polls failed during the period, although the source may answer now. */
  public List<Line> outages(List<Health.Outage> all) {
    List<Health.Outage> over = all.stream().filter(outage -> outage.end() != null).toList();
    if (over.isEmpty()) {
      return List.of();
    }
    Duration total =
        over.stream()
            .map(outage -> Duration.between(outage.start(), requireNonNull(outage.end())))
            .reduce(Duration.ZERO, Duration::plus);
    return List.of(
        Line.unread(
            total.toMinutes() < 5 ? Severity.INFO : Severity.WARNING,
            "The source was out of reach "
                + times(over.size())
                + ", for up to "
                + Scope.length(total)
                + " from "
                + scope.time(over.getFirst().start())
                + ": "
                + over.getLast().error()));
  }

  private Line open(Group group, List<Spell> members) {
    Spell first = members.getFirst();
    Duration age = Duration.between(first.start(), scope.period().end());
    boolean pending = group.state() == Alerts.State.PENDING;
    String doing =
        pending
            ? " is pending"
            : group.state() == Alerts.State.FIRING
                ? " fires"
                : " fires, " + group.state().name().toLowerCase(Locale.ROOT) + ",";
    return new Line(
        pending ? Line.Kind.ALERT : Line.Kind.UNRESOLVED,
        group.severity(),
        (double) age.toSeconds(),
        members.size(),
        subject(members)
            + doing
            + " since "
            + scope.time(first.start())
            + " ("
            + Scope.length(age)
            + ")"
            + (first.summary().isEmpty() ? "." : ": " + first.summary()));
  }

  /** What has cleared needs a look, but wakes nobody. */
  private Line cleared(Group group, List<Spell> members) {
    Instant end =
        members.stream()
            .map(spell -> requireNonNull(spell.end()))
            .max(Instant::compareTo)
            .orElseThrow();
    Duration total = total(members, new Window(Instant.EPOCH, end));
    return Line.of(
        Line.Kind.ALERT,
        group.severity() == Severity.CRITICAL ? Severity.WARNING : Severity.INFO,
        (double) total.toSeconds(),
        subject(members)
            + " ("
            + group.severity().name().toLowerCase(Locale.ROOT)
            + ") fired "
            + times(members.size())
            + " and cleared: "
            + Scope.length(total)
            + " between "
            + scope.time(members.getFirst().start())
            + " and "
            + scope.time(end)
            + ".");
  }

  private List<Line> noisiest(List<Spell> spells) {
    List<Line> lines = new ArrayList<>();
    spells.stream()
        .filter(spell -> spell.state() != Alerts.State.PENDING)
        .collect(Collectors.groupingBy(Spell::name, TreeMap::new, Collectors.toList()))
        .forEach(
            (name, members) -> {
              List<Spell> week =
                  members.stream()
                      .filter(
                          spell ->
                              spell.end() == null || spell.end().isAfter(scope.period().start()))
                      .toList();
              if (week.stream().anyMatch(spell -> spell.end() != null)) {
                long before =
                    members.stream()
                        .filter(spell -> spell.start().isBefore(scope.period().start()))
                        .count();
                lines.add(
                    Line.of(
                        Line.Kind.ALERT,
                        Severity.INFO,
                        week.size(),
                        name
                            + " fired "
                            + times(week.size())
                            + ", for "
                            + Scope.length(total(week, scope.period()))
                            + "; "
                            + Scope.count(before, "episode")
                            + " the week before."));
              }
            });
    return Line.few(lines, NOISIEST, "alerts that fired less often");
  }

  /** The name and the labels that all its instances share. */
  private static String subject(List<Spell> members) {
    Map<String, String> shared =
        Labels.without(members.getFirst().labels(), Set.of("alertname", "severity"));
    members.forEach(spell -> Labels.keepShared(shared, spell.labels()));
    List<Map<String, String>> instances = members.stream().map(Spell::labels).distinct().toList();
    Set<String> common = new HashSet<>(shared.keySet());
    common.addAll(Set.of("alertname", "severity"));
    String which =
        instances.stream()
            .limit(3)
            .map(labels -> String.join("/", Labels.without(labels, common).values()))
            .collect(joining(", "));
    return Text.shorten(
            members.getFirst().name() + (shared.isEmpty() ? "" : Labels.format(shared)), 130)
        + (instances.size() == 1
            ? ""
            : " on "
                + instances.size()
                + " ("
                + Text.shorten(which + (instances.size() > 3 ? ", …" : ""), 70)
                + ")");
  }

  private static Duration total(List<Spell> spells, Window window) {
    return spells.stream()
        .map(spell -> spell.lengthIn(window))
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static String times(int count) {
    return count == 1 ? "once" : count + " times";
  }
}
