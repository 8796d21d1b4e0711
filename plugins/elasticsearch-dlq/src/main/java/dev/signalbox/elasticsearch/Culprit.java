package dev.signalbox.elasticsearch;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Picks, of a trace's errors, the one that made it a dead letter. */
final class Culprit {
  /** How soon a caller reports the failure of what it called. */
  private static final Duration CASCADE = Duration.ofSeconds(10);

  /** What a consumer says of every dead letter, whatever the cause. */
  private static final Pattern GIVING_UP =
      Pattern.compile(
          "(?i)dead.?letter|\\bdl[qt]\\b|\\bnack|g[ai]v(?:e|ing) up|(?:retries|retry \\w{1,9}|attempts) (?:exceeded|exhausted|reached)|(?:exceeded|exhausted|reached) (?:\\w{1,9} ){0,3}(?:retries|attempts)");

  private static final Pattern CAUSE = Pattern.compile("(?i)\\bcaused by\\b");

  private Culprit() {}

  /**
   * The last error that does more than give up; or, where that passes on the failure of another
   * service just before, the one at the start of the chain.
   *
   * @param errors oldest first, and at least one
   */
  static Document among(List<Document> errors) {
    List<Document> causes = errors.stream().filter(error -> !onlyGivesUp(error.message())).toList();
    List<Document> latestFirst = (causes.isEmpty() ? errors : causes).reversed();
    Document culprit = latestFirst.getFirst();
    Set<String> chain = new HashSet<>(Set.of(culprit.service()));
    for (Document earlier : latestFirst.subList(1, latestFirst.size())) {
      if (earlier.service().equals(culprit.service())) {
        continue;
      }
      if (earlier.time().plus(CASCADE).isBefore(culprit.time()) || !chain.add(earlier.service())) {
        break;
      }
      culprit = earlier;
    }
    return culprit;
  }

  private static boolean onlyGivesUp(String message) {
    return GIVING_UP.matcher(message).find() && !CAUSE.matcher(message).find();
  }
}
