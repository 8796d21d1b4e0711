package dev.signalbox.host.transport;

import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.mcp.Incoming;
import dev.signalbox.host.mcp.Messages;
import dev.signalbox.host.mcp.Peer;
import dev.signalbox.host.mcp.Protocol;
import dev.signalbox.host.settings.Limits;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** MCP on two streams, a message a line. Requests run at once, each on a thread of its own. */
public final class Stdio {
  private final Protocol protocol;
  private final Supplier<Limits> limits;
  private final OutputStream out;
  private final ReentrantLock writing = new ReentrantLock();
  private final Peer peer = new Peer(Caller.STDIO, "stdio", false, this::send);
  private @Nullable JsonText json;

  /**
   * The limits are asked for late, so that a first, small request need not wait for the settings.
   */
  public Stdio(Protocol protocol, Supplier<Limits> limits, OutputStream out) {
    this.protocol = protocol;
    this.limits = limits;
    this.out = new BufferedOutputStream(out, 1 << 16);
  }

  /** Serves until the input ends and every request has its answer. */
  public void serve(InputStream in) throws IOException {
    LineReader lines = new LineReader(in, () -> limits.get().requestBytes());
    try (ExecutorService requests = Executors.newVirtualThreadPerTaskExecutor()) {
      for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
        if (line.tooLong()) {
          requests.execute(() -> send(Messages.tooLarge(limits.get().requestBytes())));
        } else if (!isBlank(line.bytes())) {
          switch (Incoming.parse(line.bytes(), json())) {
            case Incoming.Invalid invalid -> requests.execute(() -> send(invalid.error()));
            case Incoming.Message message ->
                protocol
                    .accept(message, peer)
                    .ifPresent(exchange -> requests.execute(exchange::run));
          }
        }
      }
      protocol.endSubscriptions();
    }
  }

  private JsonText json() {
    JsonText known = json;
    json = known == null ? JsonText.DEFAULT : JsonText.of(limits.get().jsonDepth());
    return json;
  }

  private static boolean isBlank(byte[] line) {
    for (byte b : line) {
      if (b != ' ' && b != '\t' && b != '\r') {
        return false;
      }
    }
    return true;
  }

  private void send(Map<String, Object> message) {
    byte[] bytes = JsonText.bytes(message);
    writing.lock();
    try {
      out.write(bytes);
      out.write('\n');
      // Whoever writes next flushes this too.
      if (!writing.hasQueuedThreads()) {
        out.flush();
      }
    } catch (IOException e) {
      LoggerFactory.getLogger("signalbox").debug("The client has stopped reading", e);
    } finally {
      writing.unlock();
    }
  }
}
