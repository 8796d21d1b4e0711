package dev.signalbox.dist.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/** A client that does as little as it can, since it shares the cores with what it measures. */
abstract class Driver {
  static final String INITIALIZE =
      "{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},\"clientInfo\":{\"name\":\"bench\",\"version\":\"1\"}}";
  private static final String INITIALIZED =
      "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";
  private static final AtomicLong IDS = new AtomicLong();

  /** Sends a request and gives the text of its answer. */
  abstract String ask(String method, String params) throws Exception;

  /** Keeps this many calls in flight for this long, and gives how many were answered. */
  abstract long load(String params, int inFlight, Duration length) throws Exception;

  String call(String params) throws Exception {
    return checked(ask("tools/call", params));
  }

  static String checked(String answer) {
    if (answer == null || !answer.contains("\"result\"") || answer.contains("\"isError\":true")) {
      throw new IllegalStateException("A call failed: " + answer);
    }
    return answer;
  }

  static String request(String method, String params) {
    return "{\"jsonrpc\":\"2.0\",\"id\":"
        + IDS.incrementAndGet()
        + ",\"method\":\""
        + method
        + "\",\"params\":"
        + params
        + "}";
  }

  static final class Piped extends Driver {
    private final Writer in;
    private final BufferedReader out;

    Piped(Child server) throws IOException {
      in = server.process().outputWriter(UTF_8);
      out = server.process().inputReader(UTF_8);
      ask("initialize", INITIALIZE);
      send(INITIALIZED);
    }

    private void send(String line) throws IOException {
      in.append(line).append('\n').flush();
    }

    private String answer() throws IOException {
      String line = out.readLine();
      return line == null || line.contains("\"id\":") ? line : answer();
    }

    @Override
    String ask(String method, String params) throws IOException {
      send(request(method, params));
      return answer();
    }

    @Override
    long load(String params, int inFlight, Duration length) throws IOException {
      long end = System.nanoTime() + length.toNanos();
      long sent = 0;
      long answered = 0;
      do {
        for (; sent - answered < inFlight && System.nanoTime() < end; sent++) {
          send(request("tools/call", params));
        }
        checked(answer());
      } while (++answered < sent || System.nanoTime() < end - 1_000_000);
      return answered;
    }
  }

  /** MCP over HTTP; or, with no token, plain GETs of the URL. */
  static final class Web extends Driver {
    private final URI url;
    private final String token;
    private final boolean gzip;
    private final DefaultBHttpClientConnection own;
    private String session;

    Web(String url, String token, boolean gzip) throws Exception {
      this.url = URI.create(url);
      this.token = token;
      this.gzip = gzip;
      own = connect();
      if (token != null) {
        ask("initialize", INITIALIZE);
        exchange(own, INITIALIZED);
      }
    }

    private DefaultBHttpClientConnection connect() throws IOException {
      DefaultBHttpClientConnection connection =
          new DefaultBHttpClientConnection(Http1Config.DEFAULT);
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), url.getPort());
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(120_000);
      connection.bind(socket);
      return connection;
    }

    private String exchange(DefaultBHttpClientConnection connection, String body)
        throws IOException, HttpException {
      ClassicHttpRequest request = new BasicClassicHttpRequest(token == null ? "GET" : "POST", url);
      request.addHeader("Host", url.getAuthority());
      request.addHeader("Accept-Encoding", gzip ? "gzip" : "identity");
      if (token != null) {
        request.setEntity(new StringEntity(body, ContentType.APPLICATION_JSON));
        request.addHeader("Content-Length", request.getEntity().getContentLength());
        request.addHeader("Content-Type", "application/json");
        request.addHeader("Accept", "application/json, text/event-stream");
        request.addHeader("Authorization", "Bearer " + token);
        if (session != null) {
          request.addHeader("Mcp-Session-Id", session);
        }
      }
      connection.sendRequestHeader(request);
      connection.sendRequestEntity(request);
      connection.flush();
      ClassicHttpResponse response = connection.receiveResponseHeader();
      connection.receiveResponseEntity(response);
      if (response.containsHeader("Mcp-Session-Id")) {
        session = response.getFirstHeader("Mcp-Session-Id").getValue();
      }
      if (token == null) {
        EntityUtils.consume(response.getEntity());
        return response.getCode() == 200 ? "\"result\"" : response.toString();
      }
      return response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity());
    }

    @Override
    String ask(String method, String params) throws Exception {
      return exchange(own, request(method, params));
    }

    @Override
    long load(String params, int inFlight, Duration length) throws Exception {
      long end = System.nanoTime() + length.toNanos();
      try (ExecutorService callers = Executors.newFixedThreadPool(inFlight)) {
        long answered = 0;
        for (Future<Long> caller :
            callers.invokeAll(
                Collections.<Callable<Long>>nCopies(
                    inFlight,
                    () -> {
                      try (DefaultBHttpClientConnection connection = connect()) {
                        long count = 0;
                        for (; System.nanoTime() < end; count++) {
                          checked(exchange(connection, request("tools/call", params)));
                        }
                        return count;
                      }
                    }))) {
          answered += caller.get();
        }
        return answered;
      }
    }
  }
}
