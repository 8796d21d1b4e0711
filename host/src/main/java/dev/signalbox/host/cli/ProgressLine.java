package dev.signalbox.host.cli;

import dev.signalbox.api.Text;
import dev.signalbox.host.call.Progress;
import java.io.PrintStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One line on standard error that shows a slow command to be alive. It appears only on a terminal,
 * and goes when anything else is printed.
 */
final class ProgressLine implements Progress {
  private static final String FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
  private static final String CLEAR = "\r\033[K";
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final Duration TICK = Duration.ofMillis(100);

  private final PrintStream err;
  private final boolean watched;
  private final int columns;
  private @Nullable String text;
  private boolean ticking;
  private boolean drawn;

  ProgressLine(PrintStream err, boolean watched, int columns) {
    this.err = err;
    this.watched = watched;
    this.columns = columns > 0 ? columns : 60;
  }

  @Override
  public synchronized void report(double done, double total, String message) {
    if (!watched) {
      return;
    }
    text =
        (total > 0 ? Math.round(100 * done / total) + "% " : "")
            + message.replaceAll("\\p{Cc}", " ");
    if (!ticking) {
      ticking = true;
      Thread.ofPlatform().daemon().name("progress").start(this::tick);
    }
  }

  /** Takes the line away until the next report. */
  synchronized void erase() {
    text = null;
    if (drawn) {
      err.print(CLEAR);
      drawn = false;
    }
  }

  private void tick() {
    long start = System.nanoTime();
    try {
      Thread.sleep(PATIENCE);
      for (int frame = 0; ; frame = (frame + 1) % FRAMES.length()) {
        draw(
            FRAMES.charAt(frame)
                + " "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds()
                + "s ");
        Thread.sleep(TICK);
      }
    } catch (InterruptedException e) {
      erase();
    }
  }

  private synchronized void draw(String lead) {
    if (text != null) {
      err.print(CLEAR + Text.shorten(lead + text, columns - 1));
      drawn = true;
    }
  }
}
