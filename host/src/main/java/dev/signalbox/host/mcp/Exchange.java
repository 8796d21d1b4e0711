package dev.signalbox.host.mcp;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request from its arrival to its answer. Another thread may cancel it at any time. */
public final class Exchange {
  private final Consumer<Consumer<Map<String, Object>>> work;
  private final Consumer<Map<String, Object>> out;
  private final Consumer<Exchange> ended;
  private @Nullable Thread running;
  private volatile boolean canceled;

  Exchange(
      Consumer<Consumer<Map<String, Object>>> work,
      Consumer<Map<String, Object>> out,
      Consumer<Exchange> ended) {
    this.work = work;
    this.out = out;
    this.ended = ended;
  }

  /** Answers on this thread, and returns when it has. Nothing is sent for a canceled request. */
  public void run() {
    try {
      if (enter()) {
        work.accept(
            message -> {
              if (!canceled) {
                out.accept(message);
              }
            });
      }
    } finally {
      leave();
      ended.accept(this);
    }
  }

  public synchronized void cancel() {
    canceled = true;
    if (running != null) {
      running.interrupt();
    }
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
