package dev.signalbox.prometheus;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Request;
import dev.signalbox.api.Series;
import dev.signalbox.api.Terminal;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Sampled;
import dev.signalbox.toolkit.wire.Envelope;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A whole result as rows of samples, each value as the server wrote it, in a few bytes a sample.
 */
abstract class SampleRows implements PromqlOutput {
  /** Takes the samples of one series. */
  interface Samples {
    void accept(String time, String value);
  }

  private static final int MOST_TIMES = 20_000;

  private final Spool spool = new Spool();
  private final SortedMap<String, Integer> widths =
      new TreeMap<>(
          Comparator.comparing((String name) -> !name.equals(Labels.NAME))
              .thenComparing(Comparator.naturalOrder()));
  private final Map<String, String> shared = new HashMap<>();
  private final Map<Long, String> times = new HashMap<>();
  private String type = "";
  private long series;
  private int valueWidth;
  private boolean fractions;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  @Override
  public Coverage read(Envelope envelope, Request request) {
    Found<String> found = envelope.query(request, Integer.MAX_VALUE, this::add);
    type = found.value();
    return found.coverage();
  }

  @Override
  public boolean isEmpty() {
    return series == 0;
  }

  /** The result's type, such as {@code matrix}. */
  String type() {
    return type;
  }

  /** Every label, the metric's name first, with the columns that its widest value takes. */
  SortedMap<String, Integer> widths() {
    return widths;
  }

  /** The labels that are the same on every series. */
  Map<String, String> shared() {
    return series > 1 ? shared : Map.of();
  }

  /** The time of every sample, if several series share one. */
  Optional<Instant> sharedTime() {
    return series > 1 && earliest == latest
        ? Optional.of(Instant.ofEpochMilli(latest))
        : Optional.empty();
  }

  int valueWidth() {
    return valueWidth;
  }

  int timeWidth() {
    return fractions ? 24 : 20;
  }

  /** Goes through the series in the server's order. */
  void replay(Function<Map<String, String>, Samples> each) {
    Spool.Reader in = spool.read();
    for (long s = 0; s < series; s++) {
      Map<String, String> labels = new HashMap<>();
      for (long left = in.number(); left > 0; left--) {
        labels.put(in.text(), in.text());
      }
      Samples samples = each.apply(labels);
      long millis = 0;
      for (long left = in.number(); left > 0; left--) {
        millis += in.number();
        samples.accept(time(millis), in.text());
      }
    }
  }

  /**
   * The series of a range share their times, and formatting one costs more than all else in a row.
   */
  private String time(long millis) {
    if (times.size() > MOST_TIMES) {
      times.clear();
    }
    return times.computeIfAbsent(millis, at -> Instant.ofEpochMilli(at).toString());
  }

  private void add(Sampled sampled) {
    Series one = sampled.series();
    if (series++ == 0) {
      shared.putAll(one.labels());
    }
    Labels.keepShared(shared, one.labels());
    spool.add(one.labels().size());
    one.labels()
        .forEach(
            (name, value) -> {
              widths.merge(name, Terminal.columns(PromqlOutput.visible(value)), Math::max);
              spool.add(name);
              spool.add(value);
            });
    spool.add(one.size());
    for (int i = 0; i < one.size(); i++) {
      spool.add(one.millis(i) - (i == 0 ? 0 : one.millis(i - 1)));
      String text = sampled.texts().get(i);
      spool.add(text);
      valueWidth = Math.max(valueWidth, text.length());
      fractions |= one.millis(i) % 1000 != 0;
      earliest = Math.min(earliest, one.millis(i));
      latest = Math.max(latest, one.millis(i));
    }
  }
}
