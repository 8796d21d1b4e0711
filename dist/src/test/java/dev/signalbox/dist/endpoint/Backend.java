package dev.signalbox.dist.endpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A Prometheus of one sample, on bare sockets so that it sees its connections close. The first
 * segment of a path is the sample's label, and decides how it behaves: {@code hang}, {@code gated},
 * {@code slow}, {@code broken}, {@code cut}, {@code wordy}, or else well.
 */
public final class Backend implements AutoCloseable {
  private final ServerSocket socket =
      Programs.unchecked(() -> new ServerSocket(0, 1024, InetAddress.getLoopbackAddress()));
  private final AtomicInteger held = new AtomicInteger();
  private final CountDownLatch gate = new CountDownLatch(1);

  public Backend() {
    Thread.startVirtualThread(
        () -> {
          try {
            while (true) {
              Socket connection = socket.accept();
              Thread.startVirtualThread(() -> serve(connection));
            }
          } catch (IOException closed) {
            gate.countDown();
          }
        });
  }

  public String url(String manner) {
    return "http://127.0.0.1:" + socket.getLocalPort() + "/" + manner;
  }

  /** A line of the settings' list of sources, for a source named after its manner. */
  public String source(String manner) {
    return "  - {name: %s, type: prometheus, url: '%s'}\n".formatted(manner, url(manner));
  }

  /** Waits until exactly this many requests to {@code hang} and {@code gated} are open. */
  public void awaitHeld(int count) {
    Programs.await(count + " held requests", Duration.ofSeconds(25), () -> held.get() == count);
  }

  /** Lets the requests to {@code gated} through. */
  public void openGate() {
    gate.countDown();
  }

  private void serve(Socket connection) {
    try (connection) {
      connection.setTcpNoDelay(true);
      BufferedReader in =
          new BufferedReader(new InputStreamReader(connection.getInputStream(), ISO_8859_1));
      for (String first = in.readLine(); first != null; first = in.readLine()) {
        long length = 0;
        for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
          if (line.toLowerCase(Locale.ROOT).startsWith("content-length:")) {
            length = Long.parseLong(line.substring(15).strip());
          }
        }
        StringBuilder request = new StringBuilder(first).append(' ');
        for (long i = 0; i < length; i++) {
          request.append((char) in.read());
        }
        if (!answer(
            first.split("[/ ?]")[2], request.toString(), in, connection.getOutputStream())) {
          return;
        }
      }
    } catch (IOException | InterruptedException gone) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean answer(String manner, String request, BufferedReader in, OutputStream out)
      throws IOException, InterruptedException {
    // Only the tests' own query is held, so that a plugin's background polling is not counted.
    if (request.matches(".*/query[? ].*?\\bquery=up([& ].*)?")
        && (manner.equals("hang") || manner.equals("gated"))) {
      held.incrementAndGet();
      try {
        if (manner.equals("hang")) {
          return in.read() >= 0;
        }
        gate.await();
      } finally {
        held.decrementAndGet();
      }
    } else if (manner.equals("slow")) {
      Thread.sleep(100);
    } else if (manner.equals("wordy")) {
      out.write(("HTTP/1.1 200 OK\r\nX-Long: " + "x".repeat(100_000)).getBytes(UTF_8));
      return in.read() >= 0;
    }
    String body =
        "{\"status\":\"success\",\"data\":" + data(request).replace("LABEL", manner) + "}";
    out.write(
        ("HTTP/1.1 %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(
                    manner.equals("broken") ? "500 Broken" : "200 OK",
                    body.length(),
                    manner.equals("cut") ? body.substring(0, 20) : body))
            .getBytes(UTF_8));
    return !manner.equals("cut");
  }

  private static String data(String request) {
    long now = Instant.now().getEpochSecond();
    if (request.contains("/alerts")) {
      return "{\"alerts\":[{\"labels\":{\"alertname\":\"Down\",\"severity\":\"critical\",\"service\":\"LABEL\"},\"annotations\":{},\"state\":\"firing\",\"activeAt\":\""
          + Instant.ofEpochSecond(now - 60)
          + "\",\"value\":\"1\"}]}";
    }
    if (request.contains("/query_range")) {
      return "{\"resultType\":\"matrix\",\"result\":[{\"metric\":{\"service\":\"LABEL\"},\"values\":[["
          + (now - 60)
          + ",\"42\"]]}]}";
    }
    return request.contains("/values") || request.contains("/labels")
        ? "[\"LABEL\"]"
        : "{\"resultType\":\"vector\",\"result\":[{\"metric\":{\"service\":\"LABEL\"},\"value\":["
            + now
            + ",\"42\"]}]}";
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
