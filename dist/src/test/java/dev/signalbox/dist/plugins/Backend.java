package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A backend that shows what MockServer does not: raw request targets, and its open connections. */
final class Backend implements AutoCloseable {
  final List<String> targets = new CopyOnWriteArrayList<>();
  final AtomicInteger accepted = new AtomicInteger();
  final AtomicInteger open = new AtomicInteger();

  private final ServerSocket server =
      unchecked(() -> new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));

  /** Answers each GET with the JSON that the function gives for its target. */
  Backend(UnaryOperator<String> answers) {
    Thread.startVirtualThread(
        new FutureTask<>(
            () -> {
              while (true) {
                Socket socket = server.accept();
                accepted.incrementAndGet();
                open.incrementAndGet();
                Thread.startVirtualThread(new FutureTask<>(() -> serve(socket, answers)));
              }
            }));
  }

  private boolean serve(Socket socket, UnaryOperator<String> answers) throws IOException {
    try (socket) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("GET ")) {
          targets.add(line.split(" ")[1]);
          String body = answers.apply(line.split(" ")[1]);
          socket
              .getOutputStream()
              .write(
                  ("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: "
                          + body.length()
                          + "\r\n\r\n"
                          + body)
                      .getBytes(UTF_8));
        }
      }
      return true;
    } finally {
      open.decrementAndGet();
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
