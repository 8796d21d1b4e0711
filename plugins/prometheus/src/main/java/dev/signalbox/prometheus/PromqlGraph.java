package dev.signalbox.prometheus;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Request;
import dev.signalbox.api.Series;
import dev.signalbox.api.Terminal;
import dev.signalbox.api.Terminal.Style;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Numbers;
import dev.signalbox.toolkit.series.Ranking;
import dev.signalbox.toolkit.wire.Envelope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code --output graph}: lines for a range, with the most unusual series named, and bars for an
 * instant.
 */
final class PromqlGraph implements PromqlOutput {
  private static final int USUAL_WIDTH = 100;
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  private final @Nullable Window asked;
  private final Duration step;
  private final List<Series> all = new ArrayList<>();
  private final Map<String, String> shared = new HashMap<>();
  private String type = "";
  private String string = "";
  private boolean histograms;

  PromqlGraph(@Nullable Window asked, Duration step) {
    this.asked = asked;
    this.step = step;
  }

  @Override
  public Coverage read(Envelope envelope, Request request) {
    Found<String> found =
        envelope.query(
            request,
            0,
            sampled -> {
              all.add(sampled.series());
              histograms |= sampled.histogram();
              sampled.texts().forEach(text -> string = text);
            });
    type = found.value();
    all.removeIf(series -> series.size() == 0);
    if (type.equals("string")) {
      return found.coverage().note("The result is a string, which has no graph.");
    }
    return histograms
        ? found.coverage().note("A native histogram is drawn by its count of observations.")
        : found.coverage();
  }

  @Override
  public boolean isEmpty() {
    return all.isEmpty();
  }

  @Override
  public void print(Terminal terminal) {
    int width = Math.max(30, terminal.width() > 0 ? terminal.width() : USUAL_WIDTH);
    if (all.size() > 1) {
      shared.putAll(all.getFirst().labels());
      all.forEach(series -> Labels.keepShared(shared, series.labels()));
    }
    if (!shared.isEmpty()) {
      terminal.out().println(terminal.paint(Style.BOLD, terminal.wrap(Labels.format(shared), 0)));
    }
    if (type.equals("string")) {
      terminal.out().println(PromqlOutput.visible(string));
    } else if (!isEmpty() && type.equals("matrix")) {
      lines(terminal, width);
    } else if (!isEmpty()) {
      bars(terminal, width);
    }
  }

  private void lines(Terminal terminal, int width) {
    Window window =
        asked != null
            ? asked
            : new Window(
                all.stream()
                    .map(series -> series.time(0))
                    .min(Comparator.naturalOrder())
                    .orElseThrow(),
                all.stream()
                    .map(series -> series.time(series.size() - 1))
                    .max(Comparator.naturalOrder())
                    .orElseThrow());
    Duration pace = asked != null ? step : pace();
    Ranking ranking = new Ranking(window, pace, Plot.NAMED);
    all.forEach(ranking::add);
    List<Series> named = ranking.best().stream().map(Ranking.Entry::series).toList();
    new Plot(terminal, width, window, pace, all, named).lines().forEach(terminal.out()::println);
    for (int i = 0; i < named.size(); i++) {
      terminal
          .out()
          .println(
              Plot.key(terminal, i)
                  + " "
                  + terminal.wrap(name(named.get(i)) + "  " + extremes(named.get(i)), 2));
    }
    if (all.size() > named.size()) {
      terminal
          .out()
          .println(
              Plot.key(terminal, Plot.NAMED)
                  + " "
                  + terminal.wrap(
                      (all.size() - named.size())
                          + " more, less unusual than these; --output table names them",
                      2));
    }
  }

  /** The usual time between raw samples, taken from the series that has the most. */
  private Duration pace() {
    Series longest = Collections.max(all, Comparator.comparingInt(Series::size));
    long[] gaps =
        IntStream.range(1, longest.size())
            .mapToLong(i -> longest.millis(i) - longest.millis(i - 1))
            .sorted()
            .toArray();
    return gaps.length == 0 ? step : Duration.ofMillis(Math.max(1, gaps[gaps.length / 2]));
  }

  private static String extremes(Series series) {
    int[] finite =
        IntStream.range(0, series.size()).filter(i -> Double.isFinite(series.value(i))).toArray();
    String undrawn =
        finite.length == series.size()
            ? ""
            : "  (" + (series.size() - finite.length) + " NaN or infinite, not drawn)";
    if (finite.length == 0) {
      return undrawn.strip();
    }
    DoubleSummaryStatistics range =
        Arrays.stream(finite).mapToDouble(series::value).summaryStatistics();
    return "min "
        + Numbers.brief(range.getMin())
        + "  max "
        + Numbers.brief(range.getMax())
        + "  last "
        + Numbers.brief(series.value(series.size() - 1))
        + undrawn;
  }

  private void bars(Terminal terminal, int width) {
    double most =
        all.stream()
            .mapToDouble(series -> Math.abs(series.value(0)))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    int names =
        Math.min(
            width / 2,
            all.stream().mapToInt(series -> Terminal.columns(name(series))).max().orElse(0));
    int values =
        all.stream().mapToInt(series -> Numbers.brief(series.value(0)).length()).max().orElse(0);
    int room = Math.max(1, width - names - values - 4);
    for (Series series : all) {
      double value = series.value(0);
      int eighths =
          Double.isFinite(value) && value != 0
              ? (int) Math.max(1, Math.round(8 * room * (Math.abs(value) / most)))
              : 0;
      String bar =
          value < 0
              ? "░".repeat((eighths + 7) / 8)
              : ("█".repeat(eighths / 8) + EIGHTHS.charAt(eighths % 8)).strip();
      int gap = names - Terminal.columns(name(series));
      String number = Numbers.brief(value);
      terminal
          .out()
          .println(
              terminal.wrap(name(series), 0)
                  + (gap < 0 ? "\n" + " ".repeat(names) : " ".repeat(gap))
                  + " ".repeat(2 + values - number.length())
                  + number
                  + " │"
                  + terminal.paint(value < 0 ? Style.RED : Style.CYAN, bar));
    }
    terminal.out().println(terminal.paint(Style.FAINT, "at " + all.getFirst().time(0)));
  }

  private String name(Series series) {
    return type.equals("scalar")
        ? type
        : Labels.format(Labels.without(series.labels(), shared.keySet()));
  }
}
