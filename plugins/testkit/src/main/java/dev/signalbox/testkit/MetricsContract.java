package dev.signalbox.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The tests that a source of {@link Metrics} inherits. */
public interface MetricsContract extends SourceContract {
  /** An expression that gives at least one series in the window. */
  String expression();

  @Test
  default void seriesAreDistinctAndTheirSamplesAscendWithinTheWindow() {
    List<Series> all = new ArrayList<>();
    Coverage coverage =
        read(
            Metrics.class,
            source -> source.series(expression(), window(), Duration.ofMinutes(1), all::add));
    assertThat(coverage.gaps()).isEmpty();
    assertThat(all).isNotEmpty().extracting(Series::labels).doesNotHaveDuplicates();
    for (Series series : all) {
      // A backend may align its samples to the step.
      assertThat(IntStream.range(0, series.size()).mapToObj(series::time).toList())
          .isNotEmpty()
          .isSorted()
          .doesNotHaveDuplicates()
          .allSatisfy(
              time ->
                  assertThat(time)
                      .isBetween(
                          window().start().minusSeconds(60), window().end().plusSeconds(60)));
    }
  }

  @Test
  default void configuredQueriesAreKnownWithoutTheBackend() {
    FakeUpstream silent = new FakeUpstream();
    try (TestHost host = hostAt(silent.url()).start()) {
      assertThat(host.use(Metrics.class, Metrics::queries))
          .extracting(Metrics.Query::name)
          .doesNotHaveDuplicates();
    }
    assertThat(silent.requests()).isEmpty();
  }

  @TestFactory
  default Stream<DynamicTest> unreadSeriesAreAFailureAndNeverEmpty() {
    return failing(
        Metrics.class,
        source -> source.series(expression(), window(), Duration.ofMinutes(1), series -> {}));
  }
}
