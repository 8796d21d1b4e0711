package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Changes;
import dev.signalbox.toolkit.change.Presence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps the most unusual of a stream of series, in memory that does not grow with their number. */
public final class Ranking {
  /** A series and what the detector made of it. */
  public record Entry(Series series, Change change, Presence presence) {}

  private final Window window;
  private final Duration step;
  private final int keep;
  private final List<Entry> kept = new ArrayList<>();
  private final Map<String, Double> largest = new HashMap<>();
  private long total;
  private long unusual;
  private long stopped;
  private long appeared;
  private long holed;

  public Ranking(Window window, Duration step, int keep) {
    this.window = window;
    this.step = step;
    this.keep = keep;
  }

  public void add(Series series) {
    Entry entry = new Entry(series, Changes.within(series), Presence.of(series, window, step));
    total++;
    stopped += entry.presence().stopped() == null ? 0 : 1;
    appeared += entry.presence().appeared() == null ? 0 : 1;
    holed += entry.presence().gaps() == 0 ? 0 : 1;
    if (entry.change().isUnusual()) {
      unusual++;
      largest.merge(metric(entry), entry.change().size(), Math::max);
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
    return stopped;
  }

  /** The most unusual first; among those with nothing unusual, the highest. */
  public List<Entry> best() {
    trim();
    return List.copyOf(kept);
  }

  /** Above zero if something about the series stands out, beside the others seen so far. */
  public double weight(Entry entry) {
    Change change = entry.change();
    // Series of one metric share a unit, so there a blip ranks below a surge that is as sudden.
    double values =
        change.score() == 0
            ? 0
            : change.score()
                * Math.pow(change.size() / largest.getOrDefault(metric(entry), 1.0), 0.25);
    Presence presence = entry.presence();
    double absence =
        !presence.regular()
            ? 0
            : Math.max(
                presence.stopped() == null ? 0 : 0.8 * rarity(stopped),
                Math.max(
                    presence.gaps() == 0 ? 0 : 0.4 * rarity(holed),
                    presence.appeared() == null ? 0 : 0.3 * rarity(appeared)));
    return Math.max(values, Change.HIGHEST * absence);
  }

  /** What happened to every series, such as the end of the data, tells none apart. */
  private double rarity(long count) {
    return Math.pow((total - count) / Math.max(1.0, total - 1.0), 2);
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
