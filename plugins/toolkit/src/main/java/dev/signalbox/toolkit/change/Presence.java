package dev.signalbox.toolkit.change;

import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a series has no finite value, within a window sampled at a step.
 *
 * @param appeared its first sample, if that came well after the window began
 * @param stopped its last sample, if that came well before the window ended
 * @param gaps the holes between its samples
 * @param longestGap the samples on either side of the longest
 * @param regular whether it had nearly every sample while it lasted, so that absence means
 *     something
 */
public record Presence(
    @Nullable Instant appeared,
    @Nullable Instant stopped,
    int gaps,
    @Nullable Window longestGap,
    boolean regular) {
  public static Presence of(Series series, Window window, Duration step) {
    long stride = step.toMillis();
    int first = -1;
    int last = -1;
    int count = 0;
    int gaps = 0;
    Window longest = null;
    for (int i = 0; i < series.size(); i++) {
      if (Double.isFinite(series.value(i))) {
        long apart = last < 0 ? 0 : series.millis(i) - series.millis(last);
        if (2 * apart > 3 * stride) {
          gaps++;
          longest =
              longest == null || apart > longest.length().toMillis()
                  ? new Window(series.time(last), series.time(i))
                  : longest;
        }
        first = first < 0 ? i : first;
        last = i;
        count++;
      }
    }
    if (first < 0) {
      return new Presence(null, null, 0, null, false);
    }
    // The newest step or two may simply not have been scraped yet.
    boolean late = series.millis(first) - window.start().toEpochMilli() >= 2 * stride;
    boolean early = window.end().toEpochMilli() - series.millis(last) >= 2 * stride;
    return new Presence(
        late ? series.time(first) : null,
        early ? series.time(last) : null,
        gaps,
        longest,
        count >= 5 && gaps <= 1 + count / 100);
  }
}
