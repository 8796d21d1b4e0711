package dev.signalbox.host;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The work that plugins have started on no caller's behalf. */
final class Errands {
  private final Set<Thread> running = ConcurrentHashMap.newKeySet();

  void start(Runnable work) {
    Thread thread =
        Thread.ofVirtual()
            .unstarted(
                () -> {
                  try {
                    work.run();
                  } finally {
                    running.remove(Thread.currentThread());
                  }
                });
    synchronized (this) {
      running.add(thread);
      thread.start();
    }
  }

  /** Waits for it all, each piece having its own timeout, or cancels it. */
  void end(boolean cancel) {
    List<Thread> threads;
    synchronized (this) {
      threads = List.copyOf(running);
    }
    try {
      for (Thread thread : threads) {
        if (cancel) {
          thread.interrupt();
        }
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
