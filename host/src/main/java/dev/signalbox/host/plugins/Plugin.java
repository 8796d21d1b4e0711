package dev.signalbox.host.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Durations;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.deadline.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One plugin, whose code is loaded when it is first needed. */
public final class Plugin {
  private static final Duration REGISTER_LIMIT = Duration.ofSeconds(10);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(5);

  /** Where a plugin's code comes from. */
  interface Code {
    ClassLoader loader();

    List<SignalPlugin> providers();

    default void close() throws IOException {}
  }

  private final String id;
  private final String version;
  private final String origin;
  private final Code code;
  private final Facilities facilities;
  private final List<Thread> services = new ArrayList<>();
  private final List<AutoCloseable> resources = new CopyOnWriteArrayList<>();
  private volatile @Nullable Listing listing;
  private volatile @Nullable Declarations declarations;
  private @Nullable LoadException fault;
  private boolean closed;

  Plugin(
      String id,
      String version,
      String origin,
      Code code,
      @Nullable Listing listing,
      Facilities facilities) {
    this.id = id;
    this.version = version;
    this.origin = origin;
    this.code = code;
    this.listing = listing;
    this.facilities = facilities;
  }

  /** A plugin that is already on the class path, as in its own tests. */
  public static Plugin of(String id, SignalPlugin provider, Facilities facilities) {
    Code code =
        new Code() {
          @Override
          public ClassLoader loader() {
            return requireNonNull(provider.getClass().getClassLoader());
          }

          @Override
          public List<SignalPlugin> providers() {
            return List.of(provider);
          }
        };
    return new Plugin(id, "0.0.0", provider.getClass().getName(), code, null, facilities);
  }

  public String id() {
    return id;
  }

  public String version() {
    return version;
  }

  /** Its file, for messages. */
  public String origin() {
    return origin;
  }

  public Listing listing() {
    Listing known = listing;
    if (known == null) {
      known = declarations().listing();
      listing = known;
    }
    return known;
  }

  /**
   * Loads and registers the plugin if it has not been; throws a {@link LoadException} if it cannot
   * be.
   */
  public Declarations declarations() {
    Declarations known = declarations;
    return known != null ? known : load();
  }

  /**
   * Runs the plugin's code with its own context class loader, by which libraries find their parts.
   */
  public <T> T enter(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(code.loader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** The text of a file in the plugin's jar; empty if there is none. */
  public String resource(String name) {
    try (InputStream in = code.loader().getResourceAsStream(name)) {
      return in == null ? "" : new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean defines(Class<?> type) {
    return code.loader().equals(type.getClassLoader());
  }

  public synchronized void startServices() {
    for (Runnable service : declarations().services()) {
      services.add(enter(() -> Thread.ofVirtual().name(id + "-service").start(service)));
    }
  }

  /** Closes this with the plugin, after the resources that the plugin itself named. */
  public void closeLater(AutoCloseable resource) {
    resources.add(resource);
  }

  public synchronized void stopServices() {
    services.forEach(Thread::interrupt);
    services.forEach(service -> quietly(() -> service.join(STOP_LIMIT)));
    services.clear();
  }

  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    stopServices();
    Declarations known = declarations;
    if (known != null) {
      known.resources().reversed().forEach(this::quietly);
    }
    resources.forEach(this::quietly);
    quietly(code::close);
  }

  private void quietly(AutoCloseable step) {
    try {
      step.close();
    } catch (Exception | LinkageError e) {
      LoggerFactory.getLogger("signalbox")
          .warn("Plugin {} did not stop cleanly: {}", id, Faults.describe(e));
    }
  }

  private synchronized Declarations load() {
    if (declarations == null && fault == null) {
      try {
        declarations = register();
      } catch (LoadException e) {
        fault = e;
      }
    }
    Declarations known = declarations;
    if (known == null) {
      throw requireNonNull(fault);
    }
    return known;
  }

  private Declarations register() {
    Declarations registry = new Declarations(facilities.contextOf(this), facilities);
    FutureTask<Declarations> task =
        new FutureTask<>(
            () ->
                enter(
                    () -> {
                      code.providers().forEach(provider -> provider.register(registry));
                      return registry;
                    }));
    // A platform thread, so that a register that spins takes no carrier from the calls.
    Thread.ofPlatform().daemon().name(id + "-register").start(task);
    // The first caller's cancellation must not fail the plugin for everyone.
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get(REGISTER_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (TimeoutException e) {
      task.cancel(true);
      throw new LoadException(
          "register did not return within "
              + Durations.format(REGISTER_LIMIT)
              + "; it must do no I/O");
    } catch (ExecutionException e) {
      throw explain(requireNonNullElse(e.getCause(), e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static LoadException explain(Throwable thrown) {
    return switch (thrown) {
      case LoadException known -> known;
      case UnsupportedClassVersionError _ ->
          new LoadException(
              "it was compiled for a newer Java than "
                  + Runtime.version().feature()
                  + "; build it with --release "
                  + Runtime.version().feature()
                  + " or lower");
      case ServiceConfigurationError _ when thrown.getCause() != null -> explain(thrown.getCause());
      case ExceptionInInitializerError _ when thrown.getCause() != null ->
          explain(thrown.getCause());
      case ServiceConfigurationError _ ->
          new LoadException("its provider cannot be loaded: " + thrown.getMessage());
      default -> new LoadException("it threw " + Faults.describe(thrown));
    };
  }
}
