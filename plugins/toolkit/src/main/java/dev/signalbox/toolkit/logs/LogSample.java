package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A bounded reading of a window in which common lines cannot hide errors.
 *
 * @param lines a sample of the window and its error lines, each line once
 * @param sampled whether the window has lines that are not here
 * @param errorsSampled whether it may have error lines that are not here
 */
public record LogSample(
    List<Logs.Line> lines, boolean sampled, boolean errorsSampled, Coverage coverage) {
  /** An error is common if it is at least one in this many. */
  private static final int COMMON = 20;

  /** A shorter phrase would leave out other errors too. */
  private static final int SHORTEST_PHRASE = 6;

  /** Reads up to {@code limit} lines and, if there are more, up to as many error lines besides. */
  public static LogSample read(Logs logs, Logs.Filter filter, int limit) {
    Found<List<Logs.Line>> sample = logs.sample(filter, limit);
    if (!isSample(sample)) {
      return new LogSample(sample.value(), false, false, sample.coverage());
    }
    Found<List<Logs.Line>> errors;
    try {
      errors = logs.errors(filter, limit);
    } catch (Failure failure) {
      return new LogSample(
          sample.value(),
          true,
          true,
          sample
              .coverage()
              .and(
                  Coverage.lacking(
                      Coverage.Gap.PARTIAL,
                      "Error lines could not be read separately, so a rare one may be missing: "
                          + failure.getMessage())));
    }
    return new LogSample(
        union(sample.value(), errors.value()),
        true,
        !errors.coverage().isComplete(),
        sample.coverage().and(errors.coverage()));
  }

  /**
   * When even the errors were too many, adds a reading of those unlike the commonest. These then
   * have a larger share than in the window, so the result is for showing, not for scaling up.
   */
  public LogSample withRareErrors(Logs logs, Logs.Filter filter, int limit) {
    List<String> phrases = errorsSampled ? commonErrors() : List.of();
    if (phrases.isEmpty()) {
      return this;
    }
    try {
      return logs.errorsWithout(filter, phrases, limit)
          .map(
              rare ->
                  new LogSample(
                      union(lines, rare.value()),
                      true,
                      true,
                      coverage.note(
                          "Errors unlike the commonest were read again without those, "
                              + (rare.coverage().isComplete() ? "in full." : "as a sample."))))
          .orElse(this);
    } catch (Failure failure) {
      return new LogSample(
          lines,
          true,
          true,
          coverage.note("Rare errors could not be read apart: " + failure.getMessage()));
    }
  }

  /** For each common error, the longest phrase that all its lines hold. */
  private List<String> commonErrors() {
    List<LogPattern.Lines> errors =
        LogPattern.withLines(lines).stream().filter(found -> found.pattern().isError()).toList();
    long total = errors.stream().mapToLong(found -> found.pattern().count()).sum();
    return errors.stream()
        .filter(found -> found.pattern().count() * COMMON >= total)
        .flatMap(
            found ->
                Signature.phrases(found.lines().getFirst().message()).stream()
                    .filter(
                        phrase ->
                            phrase.length() >= SHORTEST_PHRASE
                                && found.lines().stream()
                                    .allMatch(line -> line.message().contains(phrase)))
                    .max(Comparator.comparingInt(String::length))
                    .stream())
        .distinct()
        .toList();
  }

  /** The first lines keep their order, in which frames follow an error line of the same instant. */
  private static List<Logs.Line> union(List<Logs.Line> first, List<Logs.Line> second) {
    Map<Logs.Line, Long> unseen =
        second.stream()
            .collect(
                Collectors.groupingBy(line -> line, LinkedHashMap::new, Collectors.counting()));
    List<Logs.Line> lines = new ArrayList<>(first);
    lines.forEach(line -> unseen.computeIfPresent(line, (_, count) -> count - 1));
    unseen.forEach(
        (line, count) -> lines.addAll(Collections.nCopies((int) Math.max(0, count), line)));
    return lines;
  }

  private static boolean isSample(Found<?> found) {
    return found.coverage().gaps().contains(Coverage.Gap.SAMPLED);
  }
}
