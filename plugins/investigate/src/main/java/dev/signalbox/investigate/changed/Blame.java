package dev.signalbox.investigate.changed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who suffers from whom. A slow or failing call is held against the end more of whose calls suffer,
 * and an error message that names another service points at that one.
 *
 * @param causes for each victim, the suspects that it points at
 */
record Blame(List<Clue> clues, Map<String, Set<String>> causes) {
  private static final Pattern NOT_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_-]+");

  private static final Pattern ANOTHER =
      Pattern.compile(
          "(?i)\\b(upstream|downstream|dependency|bad gateway|gateway time-?out|connection refused|circuit.breaker|(call|request) to)\\b");

  static Blame of(Board.Findings findings) {
    Map<Board.Link, Boolean> suffering = new HashMap<>();
    findings
        .links()
        .forEach(
            link ->
                link(link.caller(), link.callee(), findings.names())
                    .ifPresent(known -> suffering.put(known, false)));
    for (Clue clue : findings.clues()) {
      call(clue, findings.names())
          .filter(_ -> clue.weight() >= Clue.NOTABLE / 2)
          .ifPresent(link -> suffering.put(link, true));
    }
    Map<String, Double> shares =
        suffering.entrySet().stream()
            .flatMap(
                link ->
                    Stream.of(link.getKey().caller(), link.getKey().callee())
                        .map(end -> Map.entry(end, link.getValue())))
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getKey, Collectors.averagingDouble(end -> end.getValue() ? 1 : 0)));
    List<Clue> clues = new ArrayList<>();
    Map<String, Set<String>> causes = new HashMap<>();
    for (Clue clue : findings.clues()) {
      Board.Link link = call(clue, findings.names()).orElse(null);
      List<String> blamed = List.of();
      if (link != null
          && shares.getOrDefault(link.callee(), 0.0) >= shares.getOrDefault(link.caller(), 0.0)) {
        clues.add(clue.against(link.callee()));
        blamed = List.of(link.callee());
      } else {
        clues.add(clue);
        if (clue.evidence().kind() == Clue.Kind.LOG) {
          blamed =
              NOT_A_NAME
                  .splitAsStream(clue.points())
                  .filter(word -> findings.names().contains(word) && !word.equals(clue.suspect()))
                  .toList();
        }
      }
      if (clue.weight() >= Clue.NOTABLE / 2) {
        causes.computeIfAbsent(clue.suspect(), _ -> new TreeSet<>()).addAll(blamed);
      }
    }
    return new Blame(clues, causes);
  }

  /** The suspects that this one points at and that do not point back. */
  List<String> causesOf(String victim) {
    return causes.getOrDefault(victim, Set.of()).stream()
        .filter(cause -> !causes.getOrDefault(cause, Set.of()).contains(victim))
        .toList();
  }

  /** Whether it is an error message in the words that callers use of what they call. */
  static boolean accusesAnother(Clue clue) {
    return clue.evidence().kind() == Clue.Kind.LOG
        && clue.weight() >= Clue.NOTABLE / 2
        && ANOTHER.matcher(clue.points()).find();
  }

  private static Optional<Board.Link> call(Clue clue, Set<String> names) {
    boolean harm =
        clue.evidence().kind() == Clue.Kind.METRIC
            && (clue.role() == Role.LATENCY
                || clue.role() == Role.WAITING
                || clue.role() == Role.ERRORS);
    return harm ? link(clue.suspect(), clue.points(), names) : Optional.empty();
  }

  /** A callee may be given by its address, such as {@code cart.shop.svc:8080}. */
  private static Optional<Board.Link> link(String caller, String callee, Set<String> names) {
    return Stream.of(callee, callee.replaceFirst("[.:].*", ""))
        .filter(name -> names.contains(name) && !name.equals(caller))
        .findFirst()
        .map(name -> new Board.Link(caller, name));
  }
}
