package dev.signalbox.toolkit.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Window;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurgeTest {
  private static final Instant SPLIT = Instant.ofEpochSecond(3600);
  private static final Window SPAN = new Window(Instant.EPOCH, Instant.ofEpochSecond(7200));

  private static List<Instant> every(int seconds, int from, int to) {
    return IntStream.iterate(from, at -> at < to, at -> at + seconds)
        .mapToObj(Instant::ofEpochSecond)
        .toList();
  }

  @Test
  void aNewEventOnceAMinuteIsASurgeFromItsFirst() {
    Surge surge = Surge.of(every(60, 6600, 7200), SPAN, SPLIT).orElseThrow();
    assertThat(List.of(surge.onset(), surge.count(), surge.before()))
        .containsExactly(Instant.ofEpochSecond(6600), 10, 0);
  }

  @Test
  void aSurgeOverASteadyRateHasItsOwnOnset() {
    Surge surge =
        Surge.of(
                Stream.concat(every(60, 0, 7200).stream(), every(3, 5000, 5600).stream()).toList(),
                SPAN,
                SPLIT)
            .orElseThrow();
    assertThat(surge.onset().getEpochSecond()).isBetween(4970L, 5010L);
    assertThat(surge.ratio()).isBetween(18.0, 23.0);
  }

  @Test
  void twoLinesAreNoSurge() {
    assertThat(Surge.of(every(60, 6600, 6720), SPAN, SPLIT)).isEmpty();
  }

  @Test
  void burstsThatTheBaselineHadAreNoSurge() {
    assertThat(
            Surge.of(
                IntStream.range(0, 6)
                    .boxed()
                    .flatMap(i -> every(1, 1200 * i + 50, 1200 * i + 90).stream())
                    .toList(),
                SPAN,
                SPLIT))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 12, 60})
  void steadyRandomEventsRarelySurge(int count) {
    Random random = new Random(count);
    assertThat(
            Stream.generate(
                    () -> random.longs(count, 0, 7200).mapToObj(Instant::ofEpochSecond).toList())
                .limit(1000)
                .filter(events -> Surge.of(events, SPAN, SPLIT).isPresent())
                .count())
        .isLessThanOrEqualTo(10);
  }
}
