package dev.signalbox.investigate.changed;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Ranks suspects by their clues, with a likely cause ahead of its victims. */
final class Lineup {
  /** Onsets closer than this are one moment, as far as scrapes can tell. */
  private static final Duration MOMENT = Duration.ofSeconds(45);

  /**
   * A suspect.
   *
   * @param clues the weightiest first, one for each subject
   */
  record Suspect(String name, Instant onset, List<Clue> clues) {
    boolean isNotable() {
      return total(clues, Clue::weight, 0.15) >= Clue.NOTABLE;
    }
  }

  private final Blame blame;
  private final Map<String, List<Clue>> bySubject;
  private final Map<String, Suspect> suspects = new TreeMap<>();

  private Lineup(Blame blame) {
    this.blame = blame;
    blame.clues().stream()
        .collect(Collectors.groupingBy(Clue::suspect))
        .forEach((name, clues) -> suspects.put(name, suspect(name, clues)));
    bySubject =
        suspects.values().stream()
            .flatMap(suspect -> suspect.clues().stream())
            .sorted(Comparator.comparingDouble(Clue::size).reversed())
            .collect(Collectors.groupingBy(Clue::subject));
  }

  /** Every suspect with a clue, the notable ones first. */
  static List<Suspect> of(Board.Findings findings) {
    return new Lineup(Blame.of(findings)).ranked();
  }

  private static Suspect suspect(String name, List<Clue> all) {
    Set<String> subjects = new HashSet<>();
    List<Clue> sorted =
        all.stream()
            .sorted(
                Comparator.comparingDouble(Clue::weight)
                    .reversed()
                    .thenComparing(clue -> clue.evidence().summary()))
            .filter(clue -> subjects.add(clue.subject()))
            .toList();
    Clue best = sorted.getFirst();
    // A slight change at another time is no part of the story.
    List<Clue> clues =
        sorted.stream()
            .filter(
                clue ->
                    clue.weight() >= Clue.NOTABLE
                        || (clue.lastsUntil(best.onset()) && best.lastsUntil(clue.onset())))
            .toList();
    Instant onset =
        clues.stream()
            .filter(
                clue ->
                    clue.weight() >= Math.min(1.5, 0.6 * best.weight())
                        && clue.lastsUntil(best.onset()))
            .map(Clue::onset)
            .min(Instant::compareTo)
            .orElse(best.onset());
    return new Suspect(name, onset, clues);
  }

  private List<Suspect> ranked() {
    Map<String, Double> own = new HashMap<>();
    suspects.values().forEach(suspect -> own.put(suspect.name(), score(suspect, _ -> 1)));
    List<Suspect> leaders =
        suspects.values().stream()
            .filter(Suspect::isNotable)
            .sorted(Comparator.comparingDouble(suspect -> -own.getOrDefault(suspect.name(), 0.0)))
            .limit(50)
            .toList();
    Map<String, Double> scores = new HashMap<>();
    for (Suspect suspect : suspects.values()) {
      List<Suspect> rivals =
          leaders.stream()
              .filter(
                  other ->
                      !other.name().equals(suspect.name())
                          && own.getOrDefault(other.name(), 0.0)
                              >= 0.4 * own.getOrDefault(suspect.name(), 0.0)
                          && other.clues().getFirst().lastsUntil(suspect.onset()))
              .toList();
      scores.put(suspect.name(), scoreAmong(suspect, rivals));
    }
    return suspects.values().stream()
        .sorted(
            Comparator.comparing(Suspect::isNotable)
                .thenComparingDouble(suspect -> scores.getOrDefault(suspect.name(), 0.0))
                .reversed())
        .toList();
  }

  /** Symptoms count for less where there is reason to think that they came from a rival. */
  private double scoreAmong(Suspect suspect, List<Suspect> rivals) {
    boolean later =
        rivals.stream().anyMatch(other -> other.onset().plus(MOMENT).isBefore(suspect.onset()));
    boolean points =
        blame.causesOf(suspect.name()).stream()
            .map(suspects::get)
            .anyMatch(cause -> cause != null && cause.isNotable());
    // Traffic dries up all around a service that is slow, failing or gone.
    boolean starved =
        rivals.stream()
            .anyMatch(
                other ->
                    other.onset().isBefore(suspect.onset().plus(MOMENT))
                        && other.clues().stream()
                            .anyMatch(
                                clue ->
                                    clue.weight() >= 2 * Clue.NOTABLE
                                        && clue.role() != Role.TRAFFIC
                                        && clue.role() != Role.OTHER));
    double symptoms = (later ? 0.5 : 1) * (points ? 0.35 : waits(suspect) ? 0.5 : 1);
    return (later ? 0.85 : 1)
        * score(
            suspect,
            role ->
                !role.spreads() ? 1 : starved && role == Role.TRAFFIC ? symptoms / 2 : symptoms);
  }

  /** Whether its own calls to unnamed others fail, or slowed enough to explain its latency. */
  private static boolean waits(Suspect suspect) {
    if (suspect.clues().stream().anyMatch(Blame::accusesAnother)) {
      return true;
    }
    double waiting = largest(suspect, Role.WAITING);
    return waiting > 0 && waiting >= 0.5 * largest(suspect, Role.LATENCY);
  }

  private static double largest(Suspect suspect, Role role) {
    return suspect.clues().stream()
        .filter(
            clue ->
                clue.role() == role && clue.points().isEmpty() && clue.weight() >= Clue.NOTABLE / 2)
        .mapToDouble(Clue::size)
        .max()
        .orElse(0);
  }

  private double score(Suspect suspect, ToDoubleFunction<Role> factor) {
    return total(
        suspect.clues(),
        clue -> clue.weight() * distinction(clue) * factor.applyAsDouble(clue.role()),
        0.3);
  }

  /**
   * A change that others had as badly at the same time, as pods on one node do, does not single
   * this one out.
   */
  private double distinction(Clue clue) {
    long others =
        bySubject.getOrDefault(clue.subject(), List.of()).stream()
            .limit(50)
            .takeWhile(other -> other.size() >= 0.97 * clue.size())
            .filter(
                other ->
                    !other.suspect().equals(clue.suspect())
                        && Duration.between(other.onset(), clue.onset()).abs().toMinutes() < 3)
            .count();
    return 1 / (1 + 0.35 * Math.sqrt(Math.min((double) others, 9)));
  }

  /**
   * Many series of one role tell one story, so each role counts once, and each further one for
   * less.
   */
  private static double total(List<Clue> clues, ToDoubleFunction<Clue> weight, double further) {
    Map<Role, Double> best = new EnumMap<>(Role.class);
    clues.forEach(clue -> best.merge(clue.role(), weight.applyAsDouble(clue), Math::max));
    double total = 0;
    double share = 1;
    for (double next : best.values().stream().sorted(Comparator.reverseOrder()).toList()) {
      total += share * next;
      share = share == 1 ? further : share / 2;
    }
    return total;
  }
}
