package dev.signalbox.prometheus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Series;
import dev.signalbox.api.Terminal;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class PlotTest {
  private static final Duration STEP = Duration.ofSeconds(15);

  private static Series series(double... values) {
    return Series.of(
        Map.of(), IntStream.range(0, values.length).mapToLong(i -> 15_000L * i).toArray(), values);
  }

  private static List<String> plot(int width, Series... all) {
    Window window = new Window(all[0].time(0), all[0].time(all[0].size() - 1));
    return new Plot(new Screen(width), width, window, STEP, List.of(all), List.of(all)).lines();
  }

  @Property(seed = "9", tries = 200)
  void aSpikeAnywhereReachesTheTopRow(
      @ForAll @IntRange(min = 2, max = 11_000) int size,
      @ForAll @IntRange(max = 11_000) int at,
      @ForAll @IntRange(min = 30, max = 200) int width) {
    double[] values = new double[size];
    values[at % size] = 100;
    assertThat(plot(width, series(values)).getFirst()).matches("100 ┤ *[⠁-⣿]{1,200}");
    assertThat(plot(width, series(new double[size]), series(values)).getFirst())
        .matches("100 ┤ *o+");
  }

  @Property(seed = "9", tries = 300)
  void anyValuesLieOnTheAxisAndFitTheWidth(
      @ForAll @Size(min = 1, max = 6) long[] bits,
      @ForAll @IntRange(min = 40, max = 200) int width) {
    Series series = series(Arrays.stream(bits).mapToDouble(Double::longBitsToDouble).toArray());
    ValueAxis axis = ValueAxis.around(List.of(series));
    Arrays.stream(bits)
        .mapToDouble(Double::longBitsToDouble)
        .filter(Double::isFinite)
        .forEach(value -> assertThat(value + 0.0).isBetween(axis.bottom(), axis.top()));
    assertThat(plot(width, series).stream().flatMap(String::lines))
        .allMatch(line -> Terminal.columns(line) <= width);
  }

  @Test
  void aGapIsNotBridged() {
    Series holed =
        Series.of(Map.of(), new long[] {0, 15_000, 585_000, 600_000}, new double[] {5, 5, 5, 5});
    assertThat(plot(43, holed).getFirst()).matches("5 ┤[⠁-⣿]{2} {36}[⠁-⣿]{2}");
  }

  @Test
  void nearbyLargeValuesGetLabelsThatDiffer() {
    ValueAxis axis = ValueAxis.around(List.of(series(1e9 + 0.1, 1e9 + 0.5)));
    assertThat(axis.label(0)).isEqualTo("1000000000.5");
    assertThat(axis.label(axis.rows() - 1)).isEqualTo("1000000000.1");
  }

  @Property(seed = "9", tries = 300)
  void wrappingFitsAndLosesNothingButSpaces(
      @ForAll @StringLength(max = 300) String text,
      @ForAll @IntRange(min = 14, max = 60) int width) {
    String wrapped = new Screen(width).wrap(text, 4);
    assertThat(("    " + wrapped).split("\n")).allMatch(line -> Terminal.columns(line) <= width);
    assertThat(wrapped.replaceAll("[ \n]", "")).isEqualTo(text.replaceAll("[ \n]", ""));
  }
}
