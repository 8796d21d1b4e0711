package dev.signalbox.toolkit.series;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Series;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shapes that are no single sharp change in a long, quiet window. */
class RankingTest {
  private final Random random = new Random(1);
  private Window window;
  private Ranking ranking;

  private void fleet(int points, int size) {
    window = new Window(Instant.EPOCH, Instant.EPOCH.plusSeconds(60L * (points - 1)));
    ranking = new Ranking(window, Duration.ofMinutes(1), 60);
    for (int s = 0; s < size; s++) {
      double level = 10 + 90 * random.nextDouble();
      add("s" + s, 0, points, _ -> noisy(level));
    }
  }

  private double noisy(double level) {
    return level * (1 + 0.03 * random.nextGaussian());
  }

  private void add(String name, int from, int to, IntToDoubleFunction value) {
    ranking.add(
        Series.of(
            Map.of("pod", name),
            IntStream.range(from, to).mapToLong(i -> 60_000L * i).toArray(),
            IntStream.range(from, to).mapToDouble(value).toArray()));
  }

  private Text text() {
    return new Summary(ranking, window, Map.of()).text("");
  }

  private String first() {
    return text().shown().getFirst();
  }

  @ParameterizedTest
  @CsvSource({"2,1,2", "6,4,6", "11,9,11", "11,4,8", "16,5,10"})
  void troubleThatFillsMuchOfAShortWindowComesFirst(int points, int from, int to) {
    fleet(points, 100);
    add("odd", 0, points, i -> noisy(i >= from && i < to ? 50 : 5));
    assertThat(first()).startsWith("{pod=\"odd\"}");
    assertThat(text().heading()).doesNotContain("No values stand out");
  }

  @Test
  void aSlowClimbAndFlappingRankBelowASpikeAndAboveTheQuiet() {
    fleet(361, 200);
    add("climb", 0, 361, i -> noisy(5 + Math.max(0, i - 180) / 4.0));
    add("flap", 0, 361, i -> i > 180 && i % 20 < 3 ? 20 : 0);
    add("spike", 0, 361, i -> noisy(i == 9 ? 15 : 5));
    assertThat(first()).startsWith("{pod=\"spike\"}");
    assertThat(text().shown().subList(1, 3))
        .allMatch(row -> row.matches("(?s)\\{pod=\"(climb|flap)\"}.*"));
  }

  @Test
  void aLossOfAvailabilityShowsThoughItIsASmallShareOfOne() {
    fleet(361, 0);
    IntStream.range(0, 30).forEach(s -> add("s" + s, 0, 361, _ -> 1 - noisy(1e-5)));
    add("odd", 0, 361, i -> i >= 100 && i < 120 ? 0.985 : 1 - noisy(1e-5));
    assertThat(first()).startsWith("{pod=\"odd\"}").contains("usual 0.99999,", "min 0.985");
  }

  @Test
  void aSeriesThatExistsOnlyForTheLastMinutesComesFirst() {
    fleet(361, 100);
    add("odd", 358, 361, _ -> 4);
    assertThat(first()).startsWith("{pod=\"odd\"} starts 05:58");
  }

  @Test
  void aLoneStopIsNotLostInARollout() {
    fleet(361, 20);
    IntStream.range(0, 200).forEach(s -> add("old" + s, 0, 100 + s % 3, _ -> noisy(50)));
    add("odd", 0, 300, _ -> noisy(5));
    IntStream.range(0, 200).forEach(s -> add("new" + s, 100 + s % 3, 361, _ -> noisy(50)));
    assertThat(first()).startsWith("{pod=\"odd\"} STOPPED");
  }

  @Test
  void aSmallRolloutDoesNotHideAShift() {
    fleet(361, 200);
    for (int s = 0; s < 10; s++) {
      add("old" + s, 0, 100, _ -> noisy(50));
      add("new" + s, 100, 361, _ -> noisy(50));
    }
    add("odd", 0, 361, i -> noisy(i < 200 ? 50 : 75));
    assertThat(first()).startsWith("{pod=\"odd\"} RISE");
  }

  @Test
  void valuesThatAreNotFiniteNeverReadAsQuiet() {
    fleet(361, 0);
    add("a", 0, 361, _ -> Double.NaN);
    assertThat(text().heading()).contains("Nothing to compare; 1 with no finite value");
    fleet(361, 50);
    add("odd", 0, 361, i -> i < 180 ? noisy(5) : Double.POSITIVE_INFINITY);
    assertThat(first()).startsWith("{pod=\"odd\"} +Inf after 1970-01-01T02:59:00Z");
    assertThat(text().heading()).doesNotContain("No values stand out");
  }

  @Test
  void hugeLabelsLeaveRoomForTheValuesOfManySeries() {
    fleet(361, 0);
    IntStream.range(0, 20).forEach(s -> add("x".repeat(40_000) + s, 0, 361, _ -> s));
    assertThat(first()).contains("x…x", "x19\"} constant 19");
    assertThat(text().shown()).hasSizeGreaterThan(15);
  }

  @ParameterizedTest
  @CsvSource({
    "31,14,18,50,SPIKE,00:14",
    "31,10,20,50,SPIKE,00:10",
    "361,120,240,50,SPIKE,02:00",
    "361,120,240,1,DIP,02:00"
  })
  void aLongExcursionThatHasPassedIsNoRiseOrDrop(
      int points, int from, int to, double level, String kind, String onset) {
    fleet(points, 0);
    add("odd", 0, points, i -> noisy(i >= from && i < to ? level : 5));
    assertThat(first())
        .startsWith("{pod=\"odd\"} " + kind)
        .contains(", from " + onset)
        .containsPattern("usual [45]\\.");
  }
}
