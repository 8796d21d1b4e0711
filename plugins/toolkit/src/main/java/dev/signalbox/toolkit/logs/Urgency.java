package dev.signalbox.toolkit.logs;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Which patterns to show first, so that common noise cannot push out a rare error. */
public enum Urgency {
  FATAL,
  ERROR,
  WARNING,
  /** The level is lower or unknown, but the words or the status tell of a failure. */
  SUSPECT,
  ROUTINE;

  /** The most urgent groups first, and otherwise in the order given. */
  public static <T> List<Miner.Group<T>> rank(List<Miner.Group<T>> groups) {
    return groups.stream()
        .collect(
            Collectors.groupingBy(
                group -> of(group.level(), group.template()), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  static Urgency of(String level, String template) {
    return switch (level) {
      case "FATAL" -> FATAL;
      case "ERROR" -> ERROR;
      case "WARN" -> WARNING;
      default -> tellsOfTrouble(template) ? SUSPECT : ROUTINE;
    };
  }

  private static boolean tellsOfTrouble(String template) {
    Tokens tokens = new Tokens(template);
    while (tokens.next()) {
      // "errors=0" is a field's name, and no news.
      if (tokens.kind() == Tokens.Kind.CODE
          ? Codes.isServerError(tokens.token())
          : Words.isTrouble(tokens.token()) && !template.startsWith("=", tokens.end())) {
        return true;
      }
    }
    return false;
  }
}
