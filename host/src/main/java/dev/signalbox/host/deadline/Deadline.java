package dev.signalbox.host.deadline;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** The end of a call's time, which the threads that work for the call carry with them. */
public final class Deadline {
  private static final ScopedValue<Deadline> CURRENT = ScopedValue.newInstance();
  private static final Duration FOREVER = Duration.ofDays(36_500);

  // Work is waited for a little past its deadline, so that its own account of the timeout, or what
  // it has gathered so far, comes through. Inner work gets less than the work that waits for it.
  private static final Duration GRACE = Duration.ofMillis(600);

  private final long endNanos;
  private final Duration allowed;
  private final Duration grace;

  private Deadline(long endNanos, Duration allowed, Duration grace) {
    this.endNanos = endNanos;
    this.allowed = allowed;
    this.grace = grace;
  }

  public static Deadline after(Duration limit) {
    Duration allowed = limit.compareTo(FOREVER) > 0 ? FOREVER : limit;
    return new Deadline(System.nanoTime() + allowed.toNanos(), allowed, GRACE);
  }

  public static Deadline never() {
    return after(FOREVER);
  }

  /** The deadline of the call that this thread works for. */
  public static Deadline current() {
    return CURRENT.isBound() ? CURRENT.get() : never();
  }

  /** A deadline for inner work: this one, or the limit if that comes sooner. */
  public Deadline within(Duration limit) {
    Deadline first = limit.compareTo(left()) < 0 ? after(limit) : this;
    return new Deadline(first.endNanos, first.allowed, grace.dividedBy(3));
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
  }

  /** The whole time that was given, for messages. */
  public Duration allowed() {
    return allowed;
  }

  /**
   * Does the work on a thread of its own and waits for it. Whatever it throws becomes a Failure.
   */
  public <T> T run(Supplier<T> work) {
    return await(fork(work));
  }

  public <T> Future<T> fork(Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(() -> ScopedValue.where(CURRENT, this).call(work::get));
    Thread.startVirtualThread(task);
    return task;
  }

  /**
   * Waits for forked work, and interrupts it if the time runs out or this thread is interrupted.
   */
  public <T> T await(Future<T> task) {
    Future<?> alarm =
        Alarms.set(grace.plusNanos(endNanos - System.nanoTime()), () -> task.cancel(true));
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw Faults.of(requireNonNullElse(e.getCause(), e));
    } catch (CancellationException e) {
      throw expired();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Faults.canceled();
    } finally {
      alarm.cancel(false);
      task.cancel(true);
    }
  }

  public Failure expired() {
    return new Failure(
        Failure.Kind.TIMEOUT,
        "The work did not end within " + Durations.format(allowed),
        "Ask for less, such as a shorter window.");
  }
}
