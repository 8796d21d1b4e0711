package dev.signalbox.host.mcp;

import dev.signalbox.host.deadline.Cancelable;
import java.util.Map;
import java.util.function.Consumer;

/** One request from its arrival to its answer. Another thread may cancel it at any time. */
public final class Exchange {
  private final Consumer<Consumer<Map<String, Object>>> work;
  private final Consumer<Map<String, Object>> out;
  private final Consumer<Exchange> ended;
  private final Cancelable task = new Cancelable();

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
      task.call(
          () -> {
            work.accept(this::send);
            return this;
          });
    } finally {
      ended.accept(this);
    }
  }

  public void cancel() {
    task.cancel();
  }

  private void send(Map<String, Object> message) {
    if (!task.isCanceled()) {
      out.accept(message);
    }
  }
}
