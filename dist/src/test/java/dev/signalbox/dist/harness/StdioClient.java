package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** Speaks to a process on its standard streams. A line that is not JSON fails the test. */
public final class StdioClient implements McpClient {
  private final Child child;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
  private int id;

  public StdioClient(ProcessBuilder command) {
    child = new Child(command, true);
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                child.process().inputReader(UTF_8).lines().forEach(lines::add);
              } catch (UncheckedIOException closed) {
                lines.add("");
              }
              lines.add("");
            });
  }

  @Override
  public Child child() {
    return child;
  }

  public void send(String line) {
    unchecked(
        () -> {
          child.process().getOutputStream().write((line + "\n").getBytes(UTF_8));
          child.process().getOutputStream().flush();
          return null;
        });
  }

  /** The next message; null once the output has ended. */
  public JsonNode next() {
    String line = unchecked(() -> lines.poll(2, TimeUnit.MINUTES));
    if (line == null) {
      throw new AssertionError("No message came: " + child.err());
    }
    return line.isEmpty() ? null : JSON.readTree(line);
  }

  @Override
  public synchronized JsonNode request(String method, Map<String, ?> params) {
    send(McpClient.message(++id, method, params));
    for (JsonNode message = next(); message != null; message = next()) {
      if (message.path("id").asInt(-1) == id) {
        return message;
      }
    }
    throw new AssertionError("The server ended: " + child.err());
  }
}
