package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** A process that a test started, with its output in files. Closing it ends the process. */
public final class Child implements AutoCloseable {
  /** How a process ended. */
  public record Exit(int status, String out, String err) {
    public JsonNode json() {
      return McpClient.JSON.readTree(out);
    }
  }

  private final Process process;
  private final Path out;
  private final Path err;

  /** Output that the builder sends to a pipe stays there only if {@code piped}. */
  public Child(ProcessBuilder builder, boolean piped) {
    Path folder = Programs.scratch("process");
    out = unchecked(() -> Files.createFile(folder.resolve("out")));
    err = folder.resolve("err");
    if (!piped) {
      builder.redirectOutput(out.toFile());
    }
    process = unchecked(builder.redirectError(err.toFile())::start);
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  public static Child start(String... command) {
    return new Child(new ProcessBuilder(command), false);
  }

  public Process process() {
    return process;
  }

  public String out() {
    return unchecked(() -> new String(Files.readAllBytes(out), UTF_8));
  }

  public String err() {
    return unchecked(() -> new String(Files.readAllBytes(err), UTF_8));
  }

  /** Closes its input and waits for its end. */
  public Exit exit() {
    return unchecked(
        () -> {
          process.getOutputStream().close();
          if (!process.waitFor(3, TimeUnit.MINUTES)) {
            close();
            throw new AssertionError("The process did not end: " + err());
          }
          return new Exit(process.exitValue(), out(), err());
        });
  }

  /** The most memory that it has had resident. */
  public long peakMegabytes() {
    return unchecked(() -> Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")))
        .stream()
        .filter(line -> line.startsWith("VmHWM"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }

  @Override
  public void close() {
    process.destroy();
    if (!unchecked(() -> process.waitFor(10, TimeUnit.SECONDS))) {
      process.destroyForcibly();
    }
  }
}
