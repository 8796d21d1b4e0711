package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged product, run through its launcher with an empty home and only HOME and PATH set. */
public final class Product {
  public static final Path HOME = Path.of("target/signalbox").toAbsolutePath();
  public static final String TOKEN = "test-token-0123456789";

  private final Path home = Programs.scratch("home");
  private final Map<String, String> variables =
      new HashMap<>(Map.of("HOME", home.toString(), "PATH", "/usr/bin:/bin"));
  private Path launcher = HOME.resolve("bin/signalbox");

  public Path home() {
    return home;
  }

  public Path settingsFile() {
    return home.resolve(".config/signalbox/signalbox.yaml");
  }

  /** Writes the settings file where the product looks for it. */
  public Product settings(String yaml) {
    unchecked(() -> Files.createDirectories(settingsFile().getParent()));
    unchecked(() -> Files.writeString(settingsFile(), yaml));
    return this;
  }

  public Product variable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  /** Uses another copy of the launcher. */
  public Product launcher(Path other) {
    launcher = other;
    return this;
  }

  public ProcessBuilder command(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments)).toList())
            .directory(home.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }

  public Child.Exit run(String... arguments) {
    return new Child(command(arguments), false).exit();
  }

  /** Starts {@code stdio} and shakes hands. */
  public StdioClient stdio(String... options) {
    StdioClient client = new StdioClient(command(with(options, "stdio")));
    client.initialize();
    return client;
  }

  /**
   * Starts {@code serve} on a free port. {@link #TOKEN} has full access unless the settings say
   * otherwise.
   */
  public HttpClient serve(String... options) {
    ProcessBuilder builder = command(with(options, "serve", "--addr", "127.0.0.1:0"));
    builder.environment().putIfAbsent("SIGNALBOX_TOKEN", TOKEN);
    Child server = new Child(builder, false);
    Programs.await(
        "serve to start",
        Duration.ofSeconds(90),
        () -> server.out().contains("/mcp") || !server.process().isAlive());
    Matcher url = Pattern.compile("(https?://\\S+)/mcp").matcher(server.out());
    if (!url.find()) {
      throw new AssertionError("serve did not start: " + server.err());
    }
    return new HttpClient(server, url.group(1), TOKEN);
  }

  private static String[] with(String[] options, String... first) {
    return Stream.concat(Stream.of(first), Stream.of(options)).toArray(String[]::new);
  }
}
