package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNullElse;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One plugin file over time: the version that serves, and a newer one on its way. */
final class Slot {
  private final String origin;
  private @Nullable Plugin serving;
  private @Nullable Plugin candidate;
  private @Nullable String fault;
  private @Nullable CompletableFuture<Plugin> loading;

  Slot(String origin) {
    this.origin = origin;
  }

  /** Loads a candidate on this thread. */
  void load(Supplier<Plugin> opening) {
    try {
      candidate = opening.get();
    } catch (LoadException e) {
      fault = e.getMessage();
    }
  }

  /** Loads a candidate on a thread of its own, so that one which hangs holds up no other. */
  CompletableFuture<Plugin> begin(Supplier<Plugin> opening) {
    drop();
    CompletableFuture<Plugin> task =
        CompletableFuture.supplyAsync(opening, Thread::startVirtualThread);
    loading = task;
    return task;
  }

  /** Takes the outcome of {@link #begin}, and says whether there was one. */
  boolean collect(boolean wait) {
    CompletableFuture<Plugin> task = loading;
    if (task == null || !(wait || task.isDone())) {
      return false;
    }
    loading = null;
    try {
      candidate = task.join();
    } catch (CompletionException e) {
      fault = Registration.explain(requireNonNullElse(e.getCause(), e)).getMessage();
    }
    return true;
  }

  Admission.Offer offer() {
    return new Admission.Offer(origin, serving, candidate, fault);
  }

  /** Notes that these plugins serve from now on. The version before is its last call's to close. */
  void settle(Set<Plugin> admitted) {
    if (candidate != null && admitted.contains(candidate)) {
      serving = candidate;
      candidate = null;
    }
  }

  /** Closes whatever has not come to serve. */
  void drop() {
    if (loading != null) {
      var _ = loading.thenAccept(Plugin::close);
    }
    if (candidate != null) {
      candidate.close();
    }
    loading = null;
    candidate = null;
    fault = null;
  }
}
