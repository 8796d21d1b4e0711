package dev.signalbox.host.call;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Failure;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.source.Configured;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The current deployment, and the earlier ones that calls still hold. A plugin or a source is
 * closed once no such deployment has it.
 */
public final class Deployments {
  /** Keeps a deployment's plugins and sources open until it is closed. */
  public final class Lease implements AutoCloseable {
    private final Held held;

    private Lease(Held held) {
      this.held = held;
      held.leases++;
    }

    public Deployment deployment() {
      return held.deployment;
    }

    @Override
    public void close() {
      release(held);
    }
  }

  private static final class Held {
    final Deployment deployment;
    // Being the current one counts as a lease.
    int leases = 1;

    Held(Deployment deployment) {
      this.deployment = deployment;
    }
  }

  private final List<Held> live = new ArrayList<>();
  private volatile @Nullable Held current;

  public Deployment current() {
    return latest().deployment;
  }

  public synchronized Lease hold() {
    return new Lease(latest());
  }

  /** The newest deployment that has this plugin, whose classes its sources are then of. */
  public synchronized Deployment of(Plugin plugin) {
    return newestWith(plugin).orElseGet(this::latest).deployment;
  }

  synchronized Lease hold(Plugin plugin) {
    return new Lease(
        newestWith(plugin)
            .orElseThrow(
                () ->
                    new Failure(
                        Failure.Kind.CANCELED,
                        "The plugin " + plugin.id() + " has been unloaded",
                        "Call again.")));
  }

  private Optional<Held> newestWith(Plugin plugin) {
    for (Held held : live.reversed()) {
      if (held.deployment.shelf().plugins().contains(plugin)) {
        return Optional.of(held);
      }
    }
    return Optional.empty();
  }

  /** New calls use this one from now on. */
  public synchronized void install(Deployment next) {
    Held before = current;
    Held held = new Held(next);
    live.add(held);
    current = held;
    if (before != null) {
      release(before);
    }
  }

  /** Closes everything, whether or not calls are still running. */
  public void close() {
    List<Held> all;
    synchronized (this) {
      all = List.copyOf(live);
      live.clear();
    }
    closing(all, List.of()).run();
  }

  private Held latest() {
    return requireNonNull(current, "the host has not been started");
  }

  private synchronized void release(Held held) {
    if (--held.leases == 0 && live.remove(held)) {
      // Closing runs plugins' code, which the last caller should not wait for.
      Thread.ofVirtual().name("unload").start(closing(List.of(held), live));
    }
  }

  private static Runnable closing(List<Held> ended, List<Held> kept) {
    List<Configured> sources = only(ended, kept, deployment -> deployment.sources().all());
    List<Plugin> plugins = only(ended, kept, deployment -> deployment.shelf().plugins());
    return () -> {
      plugins.forEach(Plugin::stopServices);
      sources.forEach(Configured::close);
      plugins.forEach(Plugin::close);
    };
  }

  private static <T> List<T> only(
      List<Held> ended, List<Held> kept, Function<Deployment, List<T>> parts) {
    Set<T> left = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Held held : ended) {
      left.addAll(parts.apply(held.deployment));
    }
    for (Held held : kept) {
      parts.apply(held.deployment).forEach(left::remove);
    }
    return List.copyOf(left);
  }
}
