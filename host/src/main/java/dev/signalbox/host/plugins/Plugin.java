package dev.signalbox.host.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.yaml.YamlTool;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One plugin, whose code is loaded when it is first needed. */
public final class Plugin {

  private static final Duration STOP_LIMIT = Duration.ofSeconds(5);

  /** Where a plugin's code comes from. */
  interface Code {
    ClassLoader loader();

    List<SignalPlugin> providers();

    default void close() throws Exception {}
  }

  /** Code that is already on the class path. */
  record Present(SignalPlugin provider) implements Code {
    @Override
    public ClassLoader loader() {
      return requireNonNull(provider.getClass().getClassLoader());
    }

    @Override
    public List<SignalPlugin> providers() {
      return List.of(provider);
    }
  }

  record Label(String id, String version, String origin) {}

  private final Label label;

  private final Map<String, YamlTool> written;
  private final Facilities facilities;
  private final List<Thread> services = new ArrayList<>();
  private final List<AutoCloseable> resources = new CopyOnWriteArrayList<>();
  private volatile @Nullable Listing listing;
  private volatile @Nullable Declarations declarations;
  private volatile Code code;
  private @Nullable LoadException fault;
  private volatile boolean closed;

  /** Without a listing, it is loaded to get one. Only a YAML plugin has written tools. */
  Plugin(
      Label label,
      Code code,
      @Nullable Listing listing,
      Map<String, YamlTool> written,
      Facilities facilities) {
    this.label = label;
    this.code = code;
    this.listing = listing;
    this.written = written;
    this.facilities = facilities;
  }

  /** A plugin that is already on the class path, as in its own tests. */
  static Plugin of(String id, SignalPlugin provider, Facilities facilities) {
    return new Plugin(
        new Label(id, "0.0.0", provider.getClass().getName()),
        new Present(provider),
        null,
        Map.of(),
        facilities);
  }

  public String id() {
    return label.id();
  }

  public String version() {
    return label.version();
  }

  /** Its file, for messages. */
  public String origin() {
    return label.origin();
  }

  /** A tool as its YAML file has it; null in a plugin that is a jar. */
  public @Nullable YamlTool written(String tool) {
    return written.get(tool);
  }

  boolean isWritten() {
    return !written.isEmpty();
  }

  private boolean isLoaded() {
    return declarations != null;
  }

  /** Refuses what would work when a plugin is dropped in, and then fail at the next start. */
  public void refuseWhileRegistering(String what) {
    if (!isLoaded() && !closed) {
      throw new LoadException(
          "it uses " + what + " in register, which runs before the settings are read");
    }
  }

  /** The names that no other plugin may also have. Routes are known once it is loaded. */
  List<String> claims() {
    List<String> claims = new ArrayList<>(List.of("id " + id()));
    claims.addAll(listing().claims());
    if (isLoaded()) {
      declarations()
          .routes()
          .forEach(route -> claims.add("route " + route.method() + " " + route.path()));
    }
    return claims;
  }

  public Listing listing() {
    if (listing == null) {
      load();
    }
    return requireNonNull(listing);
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
      services.add(enter(() -> Thread.ofVirtual().name(id() + "-service").start(service)));
    }
  }

  /** Closes this with the plugin, after the resources that the plugin itself named. */
  public void closeLater(AutoCloseable resource) {
    resources.add(resource);
  }

  void closeFirst(AutoCloseable resource) {
    resources.addFirst(resource);
  }

  public synchronized void stopServices() {
    services.forEach(Thread::interrupt);
    services.forEach(
        service ->
            quietly(
                () -> {
                  if (!service.join(STOP_LIMIT)) {
                    throw new TimeoutException("a service ignored its interrupt");
                  }
                }));
    services.clear();
  }

  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    stopServices();
    resources.forEach(this::quietly);
    quietly(code::close);
    // Whatever still refers to this plugin, such as the command line, must not keep its classes.
    resources.clear();
    code = new Present(_ -> {});
    declarations = null;
    fault = new LoadException("it has been unloaded");
  }

  private void quietly(AutoCloseable step) {
    try {
      step.close();
    } catch (Exception | LinkageError e) {
      LoggerFactory.getLogger("signalbox")
          .warn("Plugin {} did not stop cleanly: {}", id(), Faults.describe(e));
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
    Declarations registry = new Declarations(this, facilities);
    Listing carried = listing;
    listing =
        Registration.run(
            id(),
            () ->
                enter(
                    () -> {
                      code.providers().forEach(provider -> provider.register(registry));
                      return carried != null ? carried : registry.listing();
                    }));
    return registry;
  }
}
