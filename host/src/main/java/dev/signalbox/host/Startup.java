package dev.signalbox.host;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Environment;
import dev.signalbox.host.settings.Options;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a host starts from.
 *
 * @param bundled the distribution's plugin folder; null outside a distribution
 * @param builtIn plugins that are already on the class path, by id
 * @param serving whether the command is {@code serve}
 */
public record Startup(
    Options options,
    Environment environment,
    Secrets secrets,
    Clock clock,
    @Nullable Path bundled,
    Map<String, SignalPlugin> builtIn,
    boolean serving) {
  /** This process's own environment, clock and distribution. */
  public static Startup ofProcess(Options options, Secrets secrets, boolean serving) {
    Environment environment = new Environment(System.getenv());
    String home = System.getProperty("signalbox.home");
    return new Startup(
        options,
        options.envFile() == null ? environment : environment.with(options.envFile()),
        secrets,
        Clock.systemUTC(),
        home == null ? null : Path.of(home, "plugins"),
        Map.of(),
        serving);
  }

  /** Whether the command is {@code stdio}. */
  boolean stdio() {
    return options.rest().equals(List.of("stdio")) || options.rest().equals(List.of("mcp"));
  }

  /** The plugin folders, the bundled one first. */
  public List<Path> folders() {
    return Stream.concat(Stream.ofNullable(bundled), options.plugins().stream()).toList();
  }
}
