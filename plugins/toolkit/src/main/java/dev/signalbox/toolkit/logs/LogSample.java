package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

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
    Found<List<Logs.Line>> errors = logs.errors(filter, limit);
    Set<Logs.Line> seen = new HashSet<>(errors.value());
    List<Logs.Line> lines =
        Stream.concat(
                errors.value().stream(),
                sample.value().stream().filter(line -> !seen.contains(line)))
            .toList();
    return new LogSample(lines, true, isSample(errors), sample.coverage().and(errors.coverage()));
  }

  private static boolean isSample(Found<?> found) {
    return found.coverage().gaps().contains(Coverage.Gap.SAMPLED);
  }
}
