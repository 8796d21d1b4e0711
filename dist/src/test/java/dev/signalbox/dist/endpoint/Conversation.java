package dev.signalbox.dist.endpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.stream.Stream;

/**
 * One connection to a test's server, for what an HTTP client will not do: set Host, stall, hang up.
 */
public final class Conversation implements AutoCloseable {
  private final Socket socket;
  private final StringBuilder heard = new StringBuilder();

  public Conversation(HttpClient server) {
    socket =
        Programs.unchecked(
            () -> new Socket(InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort()));
    Programs.unchecked(
        () -> {
          socket.setSoTimeout(60_000);
          return null;
        });
  }

  /** A request's line and headers. Host is loopback unless the headers begin with it. */
  public static String head(String line, String... headers) {
    String host = headers.length > 0 && headers[0].startsWith("Host:") ? "" : "Host: 127.0.0.1\r\n";
    return line
        + " HTTP/1.1\r\n"
        + host
        + Stream.of(headers).map(header -> header + "\r\n").collect(joining())
        + "\r\n";
  }

  /** A whole POST to /mcp. */
  public static String post(String token, String body, String... headers) {
    return head(
            "POST /mcp",
            Stream.concat(
                    Stream.of(headers),
                    Stream.of(
                        "Authorization: Bearer " + token,
                        "Content-Type: application/json",
                        "Content-Length: " + body.length()))
                .toArray(String[]::new))
        + body;
  }

  public Conversation say(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return this;
  }

  /** What comes up to and including the text, or up to the end of the connection. */
  public String until(String text) throws IOException {
    byte[] buffer = new byte[8192];
    while (heard.indexOf(text) < 0) {
      int read = socket.getInputStream().read(buffer);
      if (read < 0) {
        return take(heard.length());
      }
      heard.append(new String(buffer, 0, read, ISO_8859_1));
    }
    return take(heard.indexOf(text) + text.length());
  }

  public String untilClosed() throws IOException {
    return until("\0");
  }

  /** The next response's status. */
  public int status() throws IOException {
    until("HTTP/1.1 ");
    return Integer.parseInt(until(" ").strip());
  }

  private String take(int length) {
    String taken = heard.substring(0, length);
    heard.delete(0, length);
    return taken;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
