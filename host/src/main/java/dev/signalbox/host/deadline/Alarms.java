package dev.signalbox.host.deadline;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The one timer of all deadlines. Nearly every alarm is canceled before it rings. */
public final class Alarms {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1,
          work -> {
            Thread thread = Thread.ofPlatform().daemon().name("deadlines").unstarted(work);
            thread.setContextClassLoader(null);
            return thread;
          });

  static {
    TIMER.setRemoveOnCancelPolicy(true);
    // The timer's thread is woken for each new earliest alarm. With this one ahead, a call's is
    // not.
    Future<?> _ = TIMER.scheduleWithFixedDelay(() -> {}, 5, 5, TimeUnit.SECONDS);
  }

  private Alarms() {}

  /** The action must not block. */
  public static Future<?> set(Duration delay, Runnable action) {
    return TIMER.schedule(action, delay.toNanos(), TimeUnit.NANOSECONDS);
  }
}
