package dev.signalbox.loki;

import dev.signalbox.api.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * Sends a few requests at once from a capability, which has no {@code Call} to do it. Interrupting
 * the caller ends them.
 */
final class Together {
  private static final int WIDTH = 6;

  private Together() {}

  /** The results in the order of the items; or else the first item's failure. */
  static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (items.size() == 1) {
      return List.of(work.apply(items.getFirst()));
    }
    ExecutorService threads = Executors.newFixedThreadPool(WIDTH, Thread.ofVirtual().factory());
    try {
      List<R> results = new ArrayList<>();
      for (Future<R> result :
          items.stream().map(item -> threads.submit(() -> work.apply(item))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Failure failure ? failure : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure(Failure.Kind.CANCELED, "The call was canceled", "");
    } finally {
      threads.shutdownNow();
    }
  }
}
