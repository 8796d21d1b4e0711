package dev.signalbox.host.deadline;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that another thread may cancel at any time, without the interrupt outliving the work. */
public final class Cancelable {
  private @Nullable Thread running;
  private volatile boolean canceled;

  /** Does the work on this thread; or nothing, if it was canceled first. */
  public <T> Optional<T> call(Supplier<T> work) {
    try {
      return enter() ? Optional.ofNullable(work.get()) : Optional.empty();
    } finally {
      leave();
    }
  }

  public synchronized void cancel() {
    canceled = true;
    if (running != null) {
      running.interrupt();
    }
  }

  public boolean isCanceled() {
    return canceled;
  }

  private synchronized boolean enter() {
    running = Thread.currentThread();
    return !canceled;
  }

  private synchronized void leave() {
    running = null;
    Thread.interrupted();
  }
}
