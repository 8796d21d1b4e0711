package dev.signalbox.testkit;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Source;
import dev.signalbox.host.Folders;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Environment;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;

/**
 * The real host around plugins from the class path, with a fixed clock and an empty environment.
 *
 * <pre>{@code
 * try (TestHost host = TestHost.with(new QueuePlugin()).source("rabbitmq", upstream.url()).start()) {
 *   assertThat(host.call("queue_depth", "queue", "orders").at("/messages")).isEqualTo(3);
 * }
 * }</pre>
 */
public final class TestHost implements AutoCloseable {
  /** What the clock says unless a test sets another. */
  public static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

  /** A host that is not started yet. */
  public static final class Builder {
    private final Map<String, SignalPlugin> plugins = new LinkedHashMap<>();
    private final Map<String, String> variables = new HashMap<>();
    private final List<String> options = new ArrayList<>();
    private String settings = "";
    private Clock clock = Clock.fixed(NOW, ZoneOffset.UTC);
    private boolean serving;

    /** Sets the text of the settings file. */
    public Builder settings(String yaml) {
      settings = yaml;
      return this;
    }

    /** Adds a source that is named after its type. */
    public Builder source(String type, String url) {
      return variable(Settings.prefix(type) + "URL", url);
    }

    public Builder variable(String name, String value) {
      variables.put(name, value);
      return this;
    }

    /** Adds options such as {@code --demo}, or {@code --plugins} and a folder. */
    public Builder options(String... arguments) {
      options.addAll(List.of(arguments));
      return this;
    }

    public Builder clock(Clock other) {
      clock = other;
      return this;
    }

    /** Starts as {@code serve} does, with the plugins' services but no port. */
    public Builder serving() {
      serving = true;
      return this;
    }

    /** Throws the host's own error, with its line, for settings that would stop a start. */
    public TestHost start() {
      Path home = unchecked(() -> Files.createTempDirectory("signalbox-test"));
      try {
        Path file = unchecked(() -> Files.writeString(home.resolve("signalbox.yaml"), settings));
        Map<String, String> environment =
            new HashMap<>(Map.of("HOME", home.toString(), "SIGNALBOX_CONFIG", file.toString()));
        environment.putAll(variables);
        Host host =
            new Host(
                    new Startup(
                        Options.parse(options),
                        new Environment(environment),
                        new Secrets(),
                        clock,
                        null,
                        plugins,
                        serving))
                .start();
        for (Shelf.Fault fault : host.shelf().faults()) {
          if (plugins.values().stream()
              .anyMatch(plugin -> plugin.getClass().getName().equals(fault.origin()))) {
            throw new AssertionError(fault.toString());
          }
        }
        if (serving) {
          host.follow(() -> {});
        }
        return new TestHost(host, home);
      } catch (RuntimeException | AssertionError e) {
        Folders.delete(home);
        throw e;
      }
    }
  }

  private final Host host;
  private final Path home;

  private TestHost(Host host, Path home) {
    this.host = host;
    this.home = home;
  }

  public static Builder with(SignalPlugin... plugins) {
    Builder builder = new Builder();
    for (SignalPlugin plugin : plugins) {
      builder.plugins.put("plugin" + builder.plugins.size(), plugin);
    }
    return builder;
  }

  /** Calls a tool with alternating argument names and JSON values. */
  public Outcome call(String tool, Object... arguments) {
    return new Outcome(
        host.dispatcher().call(Caller.OPERATOR, tool, JsonText.object(arguments), Progress.NONE));
  }

  /** Uses the one source of a class or capability directly, within a call's deadline. */
  public <S extends Source, T> T use(Class<S> kind, Function<S, T> work) {
    Deadline deadline = Deadline.after(host.deployment().settings().limits().callTimeout());
    return host.dispatcher()
        .run(Caller.OPERATOR, deadline, call -> work.apply(call.source(kind, null).get()));
  }

  /** The host itself, whose methods are no part of the stable API. */
  public Host host() {
    return host;
  }

  @Override
  public void close() {
    host.close();
    Folders.delete(home);
  }

  private static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
