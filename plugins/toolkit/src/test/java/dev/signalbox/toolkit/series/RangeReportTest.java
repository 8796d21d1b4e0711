package dev.signalbox.toolkit.series;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Series;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.RangeReport.Detail;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeReportTest {
  private static final Instant START = Instant.parse("2026-01-01T06:00:00Z");
  private static final Window WINDOW = new Window(START, START.plus(Duration.ofHours(6)));
  private static final Duration STEP = Duration.ofMinutes(1);

  private static Sampled series(String service, int points, IntToDoubleFunction value) {
    double[] values = IntStream.range(0, points).mapToDouble(value).toArray();
    return new Sampled(
        Series.of(
            Map.of("job", "shop", "service", service),
            IntStream.range(0, points).mapToLong(i -> START.toEpochMilli() + 60_000L * i).toArray(),
            values),
        Arrays.stream(values).mapToObj(Double::toString).toList(),
        false);
  }

  /**
   * Healthy series of all sizes on a slow cycle, one that is always high, and the odd one among
   * them.
   */
  private static Text fleet(long seed, int size, Function<IntToDoubleFunction, Sampled> odd) {
    Random random = new Random(seed);
    RangeReport report = new RangeReport("x", WINDOW, STEP, Detail.SUMMARY, 32_768);
    int place = random.nextInt(size);
    for (int s = 0; s < size; s++) {
      double level = s == 0 ? 3000 : 10 + 90 * random.nextDouble();
      IntToDoubleFunction healthy =
          i -> level * (1 + 0.2 * Math.sin(i / 100.0) + 0.03 * random.nextGaussian());
      report.add(s == place ? odd.apply(healthy) : series("s" + s, 361, healthy));
    }
    return report.answer().value();
  }

  @Property(seed = "1", tries = 25)
  void theSeriesThatChangedComesFirst(
      @ForAll long seed, @ForAll @IntRange(min = 40, max = 320) int at) {
    String minute = START.plusSeconds(60L * at).toString();
    assertThat(
            fleet(
                    seed,
                    150,
                    healthy ->
                        series("odd", 361, i -> healthy.applyAsDouble(i) * (i == at ? 8 : 1)))
                .shown()
                .getFirst())
        .startsWith("{service=\"odd\"} SPIKE")
        .contains(minute);
    assertThat(
            fleet(
                    seed,
                    150,
                    healthy ->
                        series(
                            "odd", 361, i -> i >= at && i < at + 3 ? 0 : healthy.applyAsDouble(i)))
                .shown()
                .getFirst())
        .startsWith("{service=\"odd\"} DIP to 0")
        .contains(minute);
    assertThat(
            fleet(
                    seed,
                    150,
                    healthy ->
                        series("odd", 361, i -> healthy.applyAsDouble(i) * (i >= at ? 2 : 1)))
                .shown()
                .getFirst())
        .startsWith("{service=\"odd\"} RISE")
        .contains(minute);
    assertThat(fleet(seed, 150, healthy -> series("odd", at + 1, healthy)).shown().getFirst())
        .startsWith("{service=\"odd\"} STOPPED after " + minute);
  }

  @Test
  void aSummaryIsSmallNamesSharedLabelsOnceAndKnowsItsTotal() {
    Text text = fleet(1, 2000, healthy -> series("odd", 361, healthy));
    assertThat(text.heading())
        .contains(
            "2000 series from 2026-01-01T06:00:00Z to 2026-01-01T12:00:00Z, step 1m",
            "No values stand out",
            "Shared by all: {job=\"shop\"}");
    assertThat(String.join("\n", text.shown())).doesNotContain("job=").hasSizeLessThan(5000);
    assertThat(text.total()).isEqualTo(2000);
  }

  @Test
  void theEndOfAllDataDoesNotHideASpike() {
    RangeReport report = new RangeReport("x", WINDOW, STEP, Detail.SUMMARY, 32_768);
    for (int s = 0; s < 20; s++) {
      boolean odd = s == 13;
      report.add(series("s" + s, 200, i -> odd && i == 50 ? 30 : 10 + i % 2));
    }
    assertThat(report.answer().value().shown().getFirst()).contains("s13", "SPIKE to 30");
  }

  @Test
  void aFewPointsAreAllPrintedAsTheyWereSent() {
    RangeReport report = new RangeReport("x", WINDOW, STEP, Detail.SUMMARY, 32_768);
    report.add(series("a", 2, i -> 0.123456789 + i));
    assertThat(report.answer().value().shown())
        .containsExactly(
            "{job=\"shop\", service=\"a\"}\n  2026-01-01T06:00:00Z 0.123456789\n  2026-01-01T06:01:00Z 1.123456789");
  }

  @Test
  void pointsShowsWholeSeriesOrNone() {
    RangeReport report = new RangeReport("x", WINDOW, STEP, Detail.POINTS, 32_768);
    IntStream.range(0, 10).forEach(s -> report.add(series("s" + s, 361, i -> 1)));
    Text text = report.answer().value();
    assertThat(text.shown()).hasSize(3).allMatch(row -> row.lines().count() == 362);
    assertThat(text.total()).isEqualTo(10);
  }

  @Test
  void aFirstSeriesThatDoesNotFitIsThinnedAcrossTheWholeWindow() {
    RangeReport report = new RangeReport("x", WINDOW, STEP, Detail.POINTS, 4096);
    report.add(series("a", 361, i -> i == 177 ? 99 : 1));
    assertThat(report.answer().value().shown().getFirst())
        .contains("06:00:00Z 1.0", "08:57:00Z 99.0", "12:00:00Z 1.0")
        .hasSizeLessThan(4096);
    assertThat(report.answer().coverage().notes())
        .singleElement()
        .asString()
        .contains("of its 361 points");
  }

  @Property(seed = "2", tries = 200)
  void thinningKeepsAOneSampleSpikeAndDip(
      @ForAll @IntRange(min = 2, max = 2000) int size,
      @ForAll @IntRange(min = 4, max = 600) int most,
      @ForAll long seed) {
    Random random = new Random(seed);
    int spike = random.nextInt(size);
    int dip = random.nextInt(size);
    int[] kept =
        Thinning.indices(
            series("a", size, i -> i == spike ? 9 : i == dip ? -9 : random.nextDouble()).series(),
            most);
    assertThat(kept)
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSizeLessThanOrEqualTo(most)
        .contains(0, spike, dip, size - 1);
  }

  @ParameterizedTest
  @CsvSource({
    "1h,,15s,false",
    "6h,30s,30s,false",
    "24h,,1m,false",
    "24h,15s,1m,true",
    "1499s,1s,1s,false",
    "1500s,1s,5s,true",
    "10y,1m,3d,true"
  })
  void aStepIsWidenedOnlyPastTheLimitAndSaysSo(
      String length, String asked, String used, boolean said) {
    RangeReport report =
        new RangeReport(
            "x",
            Window.ending(START, Durations.parse(length)),
            asked == null ? null : Durations.parse(asked),
            Detail.SUMMARY,
            32_768);
    assertThat(Durations.format(report.step())).isEqualTo(used);
    assertThat(report.answer().coverage().notes().toString().contains("widened")).isEqualTo(said);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rate(x[2m])|true",
        "rate(a[2m]) / rate(b[1h])|true",
        "rate(x[15m])|false",
        "max_over_time(rate(x[2m])[15m:1m])|false",
        "x{a=~\"[2m]\"}|false"
      })
  void aStepLongerThanARangeIsWarnedOf(String query, boolean warned) {
    assertThat(
            Steps.blindSpots(query, Duration.ofMinutes(15))
                .notes()
                .toString()
                .contains("most of the window was not looked at"))
        .isEqualTo(warned);
  }

  @Test
  void labelsStayOnOneLineAndAreQuotedOnlyWhereNeeded() {
    assertThat(Labels.format(Map.of("__name__", "a:b", "z", "x\"\nNote: y", "service.name", "c")))
        .isEqualTo("a:b{\"service.name\"=\"c\", z=\"x\\\"\\nNote: y\"}");
    assertThat(Labels.format(Map.of("__name__", "http.duration"))).isEqualTo("{\"http.duration\"}");
  }
}
