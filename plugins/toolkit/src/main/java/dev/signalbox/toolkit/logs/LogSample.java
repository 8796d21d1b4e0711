package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import java.util.ArrayList;
import java.util.Collections;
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
    // The sample goes first: it has the frames that follow an error line of the same instant.
    Map<Logs.Line, Long> unseen =
        errors.value().stream()
            .collect(
                Collectors.groupingBy(line -> line, LinkedHashMap::new, Collectors.counting()));
    List<Logs.Line> lines = new ArrayList<>(sample.value());
    lines.forEach(line -> unseen.computeIfPresent(line, (_, count) -> count - 1));
    unseen.forEach(
        (line, count) -> lines.addAll(Collections.nCopies((int) Math.max(0, count), line)));
    return new LogSample(
        lines, true, !errors.coverage().isComplete(), sample.coverage().and(errors.coverage()));
  }

  private static boolean isSample(Found<?> found) {
    return found.coverage().gaps().contains(Coverage.Gap.SAMPLED);
  }
}
