package dev.signalbox.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * The tests that a source of {@link Logs} inherits. Its backend has, in the window, three lines or
 * more, an error among them, and honours limits.
 */
public interface LogsContract extends SourceContract {
  /** The id of a trace with two lines or more in the window. */
  String traceId();

  /** The lines to read; by default the source's own choice. */
  default Logs.Filter filter() {
    return Logs.Filter.of(window());
  }

  @Test
  default void aSampleIsWholeOrSaysThatItIsNot() {
    long count = read(Logs.class, source -> source.count(filter())).value();
    assertThat(count).isGreaterThanOrEqualTo(3);
    for (int limit : new int[] {2, 1000}) {
      Found<List<Logs.Line>> found = read(Logs.class, source -> source.sample(filter(), limit));
      assertThat(found.coverage().isComplete())
          .as("complete at limit %d of %d", limit, count)
          .isEqualTo(count <= limit);
      assertThat(found.value())
          .hasSizeBetween(count <= limit ? (int) count : 1, (int) Math.min(count, limit))
          .allSatisfy(
              line -> {
                assertThat(line.time()).isBetween(window().start(), window().end());
                assertThat(line.level()).isEqualTo(line.level().toUpperCase(Locale.ROOT));
                assertThat(line.message()).doesNotContain("\u001b");
              });
    }
  }

  @Test
  default void errorsHoldNoOrdinaryLine() {
    assertThat(read(Logs.class, source -> source.errors(filter(), 1000)).value())
        .isNotEmpty()
        .extracting(Logs.Line::level)
        .doesNotContain("TRACE", "DEBUG", "INFO", "WARN", "WARNING");
  }

  @Test
  default void aTraceComesOldestFirstAndACutIsFlagged() {
    assertThat(
            read(Logs.class, source -> source.trace(traceId(), window(), 1000)).value().stream()
                .map(Logs.Line::time)
                .toList())
        .hasSizeGreaterThan(1)
        .isSorted();
    Found<List<Logs.Line>> cut = read(Logs.class, source -> source.trace(traceId(), window(), 1));
    assertThat(cut.value()).hasSize(1);
    assertThat(cut.coverage().gaps()).isNotEmpty();
  }

  @TestFactory
  default Stream<DynamicTest> unreadLinesAreAFailureAndNeverEmpty() {
    return Stream.<Function<Logs, ?>>of(
            source -> source.trace(traceId(), window(), 10),
            source -> source.sample(filter(), 10),
            source -> source.errors(filter(), 10),
            source -> source.count(filter()))
        .flatMap(work -> failing(Logs.class, work));
  }
}
