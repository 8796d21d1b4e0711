package dev.signalbox.host.call;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Failure;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.deadline.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does one piece of work for many items at once, within the current deadline. */
final class Fanout {
  private Fanout() {}

  static <T, R> List<Attempt<R>> run(List<T> items, int width, Function<? super T, R> work) {
    Deadline deadline = Deadline.current().within(Deadline.current().left().plusSeconds(1));
    AtomicReferenceArray<@Nullable Attempt<R>> attempts = new AtomicReferenceArray<>(items.size());
    AtomicInteger next = new AtomicInteger();
    List<Future<Boolean>> workers = new ArrayList<>();
    while (workers.size() < Math.min(Math.max(1, width), items.size())) {
      workers.add(
          deadline.fork(
              () -> {
                for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                  if (deadline.left().isZero() || Thread.currentThread().isInterrupted()) {
                    break;
                  }
                  attempts.set(i, attempt(work, items.get(i)));
                }
                return true;
              }));
    }
    try {
      workers.forEach(deadline::await);
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.TIMEOUT) {
        throw failure;
      }
    } finally {
      next.set(items.size());
      workers.forEach(worker -> worker.cancel(true));
    }
    return IntStream.range(0, items.size())
        .mapToObj(
            i -> {
              Attempt<R> attempt = attempts.get(i);
              // An item that the deadline interrupted reports itself as canceled.
              boolean late =
                  attempt instanceof Attempt.Failed<R>(Failure failure)
                      && failure.kind() == Failure.Kind.CANCELED
                      && deadline.left().isZero();
              return attempt == null || late ? new Attempt.Failed<R>(deadline.expired()) : attempt;
            })
        .toList();
  }

  private static <T, R> Attempt<R> attempt(Function<? super T, R> work, T item) {
    try {
      return new Attempt.Done<>(work.apply(item));
    } catch (Throwable thrown) {
      return new Attempt.Failed<>(Faults.of(thrown));
    }
  }
}
