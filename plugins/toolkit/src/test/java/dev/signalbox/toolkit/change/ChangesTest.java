package dev.signalbox.toolkit.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ChangesTest {
  private static final int SIZE = 240;
  private static final Duration STEP = Duration.ofSeconds(30);
  private static final Instant SPLIT = at(119);

  private static Instant at(int index) {
    return Instant.EPOCH.plus(STEP.multipliedBy(index));
  }

  private static Series series(int size, IntToDoubleFunction value) {
    return Series.of(
        Map.of(),
        IntStream.range(0, size).mapToLong(i -> at(i).toEpochMilli()).toArray(),
        IntStream.range(0, size).mapToDouble(value).toArray());
  }

  /** With 2% of noise. */
  private static Series noisy(long seed, IntToDoubleFunction value) {
    Random random = new Random(seed);
    return series(SIZE, i -> value.applyAsDouble(i) * random.nextGaussian(1, 0.02));
  }

  private static long samplesFrom(int index, Change change) {
    return Duration.between(at(index), change.onset()).abs().dividedBy(STEP);
  }

  @Property(seed = "1", tries = 200)
  void aSpikeOrDipOfOneSampleIsFoundWhereItIs(
      @ForAll long seed, @ForAll @IntRange(min = 120, max = 239) int where, @ForAll boolean up) {
    Series series = noisy(seed, i -> i != where ? 100 : up ? 300 : 20);
    for (Change change : List.of(Changes.within(series), Changes.since(series, SPLIT))) {
      assertThat(change.kind()).isEqualTo(up ? Change.Kind.SPIKE : Change.Kind.DIP);
      assertThat(change.peak()).isEqualTo(at(where));
      assertThat(change.level()).isEqualTo(series.value(where));
      assertThat(change.usual()).isBetween(98.0, 102.0);
    }
  }

  @Property(seed = "2", tries = 300)
  void aLevelShiftIsFoundAtAnyPosition(
      @ForAll long seed, @ForAll @IntRange(min = 4, max = 236) int where, @ForAll boolean up) {
    Series series = noisy(seed, i -> i < where ? 100 : up ? 200 : 50);
    for (Change change :
        where < 120
            ? List.of(Changes.within(series))
            : List.of(Changes.within(series), Changes.since(series, SPLIT))) {
      assertThat(change.kind()).isEqualTo(up ? Change.Kind.RISE : Change.Kind.DROP);
      assertThat(samplesFrom(where, change)).isLessThanOrEqualTo(2);
    }
  }

  @Property(seed = "3", tries = 200)
  void aShiftOnADailyCycleIsFoundAndTheCycleIsNot(
      @ForAll long seed,
      @ForAll @IntRange(min = 30, max = 210) int where,
      @ForAll @IntRange(max = 239) int phase) {
    IntToDoubleFunction day = i -> 100 + 40 * Math.sin(2 * Math.PI * (i + phase) / SIZE);
    assertThat(Changes.within(noisy(seed, day)).isUnusual()).isFalse();
    Change change = Changes.within(noisy(seed, i -> day.applyAsDouble(i) + (i < where ? 0 : 150)));
    assertThat(change.kind()).isEqualTo(Change.Kind.RISE);
    assertThat(samplesFrom(where, change)).isLessThanOrEqualTo(2);
  }

  @Property(seed = "4", tries = 200)
  void aStepAfterADriftingBaselineKeepsItsOnset(
      @ForAll long seed, @ForAll @IntRange(min = 125, max = 230) int where) {
    assertThat(
            samplesFrom(
                where,
                Changes.since(noisy(seed, i -> 100 + 0.1 * i + (i < where ? 0 : 150)), SPLIT)))
        .isLessThanOrEqualTo(1);
  }

  @Property(seed = "5", tries = 200)
  void aLeakBeginsAtItsFoot(@ForAll long seed, @ForAll @IntRange(min = 125, max = 200) int where) {
    Series leak = noisy(seed, i -> 100 + 2 * Math.max(0, i - where));
    Change change = Changes.since(leak, SPLIT);
    assertThat(change.kind()).isEqualTo(Change.Kind.RISE);
    assertThat(samplesFrom(where, change)).isLessThanOrEqualTo(4);
    assertThat(Changes.departures(leak, SPLIT).getFirst().climb())
        .isGreaterThan(Duration.ofMinutes(7));
  }

  @Test
  void pureNoiseAndSteadySparseCountsRarelyChange() {
    Random random = new Random(6);
    assertThat(alarms(() -> series(SIZE, _ -> random.nextGaussian(100, 10))))
        .isLessThanOrEqualTo(5);
    assertThat(alarms(() -> series(SIZE, _ -> random.nextDouble() < 0.1 ? 1 : 0)))
        .isLessThanOrEqualTo(25);
    assertThat(alarms(() -> series(SIZE, _ -> random.nextDouble() < 0.04 ? 1 : 0)))
        .isLessThanOrEqualTo(75);
  }

  /** Out of 500. */
  private static long alarms(Supplier<Series> make) {
    return Stream.generate(make)
        .limit(500)
        .filter(
            series ->
                Changes.within(series).isUnusual() || Changes.since(series, SPLIT).isUnusual())
        .count();
  }

  @Test
  void anEarlierFaultIsAPrecedentButHidesNothing() {
    Series series = noisy(7, i -> (i >= 30 && i < 60) || (i >= 200 && i < 210) ? 500 : 100);
    assertThat(Changes.departures(series, SPLIT))
        .isNotEmpty()
        .allSatisfy(
            departure -> {
              assertThat(departure.change().onset()).isEqualTo(at(200));
              assertThat(departure.end()).isEqualTo(at(209));
              assertThat(departure.length()).isEqualTo(Duration.ofMinutes(5));
              assertThat(departure.precedents()).isEqualTo(1);
            });
  }

  @Test
  void aBurstThatTheBaselineHadOftenIsNoChange() {
    assertThat(Changes.since(noisy(8, i -> i % 40 < 3 ? 500 : 100), SPLIT).isUnusual()).isFalse();
  }

  @Test
  void aTallBlipDoesNotHideALastingShift() {
    assertThat(Changes.departures(noisy(9, i -> i == 130 ? 5000 : i >= 180 ? 200 : 100), SPLIT))
        .extracting(departure -> departure.change().onset())
        .contains(at(130), at(180));
  }

  @Test
  void aStopAnAppearanceAndAGapAreSeen() {
    Presence presence =
        Presence.of(
            series(SIZE, i -> i < 20 || (i > 99 && i < 110) || i > 200 ? Double.NaN : 1),
            new Window(at(0), at(SIZE - 1)),
            STEP);
    assertThat(presence)
        .isEqualTo(new Presence(at(20), at(200), 1, new Window(at(99), at(110)), true));
  }

  @Property(seed = "10", tries = 500)
  void anyValuesGiveABoundedScore(
      @ForAll long seed,
      @ForAll @IntRange(max = 60) int size,
      @ForAll @IntRange(max = 60) int split) {
    double[] odd = {
      Double.NaN,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY,
      0,
      0,
      -0.0,
      -3,
      1,
      1,
      1,
      1e-300,
      Double.MIN_VALUE,
      Double.MAX_VALUE,
      -Double.MAX_VALUE
    };
    Random random = new Random(seed);
    int[] few = random.ints(3, 0, odd.length).toArray();
    Series series = series(size, _ -> odd[few[(int) Math.min(2, random.nextExponential())]]);
    for (Change change : List.of(Changes.within(series), Changes.since(series, at(split)))) {
      assertThat(change.score()).isBetween(0.0, Change.HIGHEST);
      assertThat(change.isUnusual()).isEqualTo(change.score() > 0);
    }
  }

  @Property(seed = "11", tries = 100)
  void holesAndTheUnitChangeNothing(@ForAll long seed) {
    Series series = noisy(seed, i -> i < 180 ? 100 : 300);
    Change other =
        Changes.since(series(SIZE, i -> i % 7 == 0 ? Double.NaN : series.value(i) * 1e9), SPLIT);
    assertThat(other.kind()).isEqualTo(Change.Kind.RISE);
    assertThat(samplesFrom(180, other)).isLessThanOrEqualTo(1);
  }
}
