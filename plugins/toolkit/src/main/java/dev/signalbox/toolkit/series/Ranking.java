package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Changes;
import dev.signalbox.toolkit.change.Presence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Keeps the most unusual of a stream of series, in memory that does not grow with their number. */
public final class Ranking {
  /** A series and what the detector made of it. */
  public record Entry(Series series, Change change, Presence presence, Swing swing) {}

  private final Window window;
  private final Duration step;
  private final int keep;
  private final List<Entry> kept = new ArrayList<>();
  private final Map<String, Double> largest = new HashMap<>();
  private final Absences absences;

  /** By octave: every series' swing, and the clear ones of series in which no change was found. */
  private final long[] swings = new long[Swing.OCTAVES];

  private final long[] clearSwings = new long[Swing.OCTAVES];
  private long total;
  private long unusual;
  private long valueless;

  public Ranking(Window window, Duration step, int keep) {
    this.window = window;
    this.step = step;
    this.keep = keep;
    absences = new Absences(window, step);
  }

  public void add(Series series) {
    Entry entry =
        new Entry(
            series,
            Plateau.around(Changes.within(series), series),
            Presence.of(series, window, step),
            Swing.of(series));
    total++;
    absences.add(entry.presence());
    valueless += Double.isNaN(entry.change().usual()) ? 1 : 0;
    swings[entry.swing().octave()]++;
    if (entry.change().isUnusual()) {
      unusual++;
      largest.merge(metric(entry), entry.change().size(), Math::max);
    } else if (entry.swing().clear()) {
      clearSwings[entry.swing().octave()]++;
    }
    kept.add(entry);
    if (kept.size() >= 2 * keep) {
      trim();
    }
  }

  public long total() {
    return total;
  }

  /** How many series' values changed, those no longer kept included. */
  public long unusual() {
    return unusual;
  }

  public long stopped() {
    return absences.stopped();
  }

  /** How many series have no finite value. */
  long valueless() {
    return valueless;
  }

  /** How many series had no sharp change, but ranged by a factor of two or far more than most. */
  long varied() {
    return IntStream.range(0, Swing.OCTAVES)
        .filter(this::isWide)
        .mapToLong(octave -> clearSwings[octave])
        .sum();
  }

  boolean isVaried(Entry entry) {
    return !entry.change().isUnusual() && entry.swing().clear() && isWide(entry.swing().octave());
  }

  /** The most unusual first; among those with nothing unusual, the highest. */
  public List<Entry> best() {
    trim();
    return List.copyOf(kept);
  }

  /** Above zero if something about the series stands out, beside the others seen so far. */
  public double weight(Entry entry) {
    Change change = entry.change();
    Swing swing = entry.swing();
    double values =
        change.isUnusual()
            ? change.score() * proportion(entry, change.size())
            : isVaried(entry)
                ? 0.8
                    * swing.share()
                    * rarity(asWide(swing.octave()), total)
                    * proportion(entry, swing.size())
                : 0;
    return Math.max(values, Change.HIGHEST * absences.weight(entry.presence(), total));
  }

  /** What happened to every series, such as the end of the data, tells none apart. */
  static double rarity(long count, long total) {
    return Math.pow((total - count) / Math.max(1.0, total - 1.0), 2);
  }

  /** Series of one metric share a unit, so there a blip ranks below a surge that is as sudden. */
  private double proportion(Entry entry, double size) {
    double most = largest.getOrDefault(metric(entry), 0.0);
    return size >= most ? 1 : Math.pow(size / most, 0.25);
  }

  private boolean isWide(int octave) {
    return octave == 0 || 10 * asWide(octave) <= total;
  }

  /** How many series ranged about half as far as those of this octave, or further. */
  private long asWide(int octave) {
    return Arrays.stream(swings, 0, Math.min(swings.length, octave + 2)).sum();
  }

  private void trim() {
    record Weighed(Entry entry, double weight, double level) {}
    List<Weighed> ranked = new ArrayList<>();
    for (Entry entry : kept) {
      double usual = entry.change().usual();
      ranked.add(new Weighed(entry, weight(entry), Double.isNaN(usual) ? -1 : Math.abs(usual)));
    }
    ranked.sort(
        Comparator.comparingDouble(Weighed::weight).thenComparingDouble(Weighed::level).reversed());
    kept.clear();
    ranked.stream().limit(keep).forEach(weighed -> kept.add(weighed.entry()));
  }

  private static String metric(Entry entry) {
    return entry.series().labels().getOrDefault(Labels.NAME, "");
  }
}
