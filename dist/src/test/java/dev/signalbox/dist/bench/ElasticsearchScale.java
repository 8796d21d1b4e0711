package dev.signalbox.dist.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/**
 * Each Elasticsearch tool over stdio against its own requests sent directly, and the product's peak
 * memory, as one index grows. The arguments are the sizes, in documents.
 */
public final class ElasticsearchScale {
  private static final String INDEX = "platform-bench";
  private static final Instant END = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private static final Duration EACH = Duration.ofSeconds(2);
  private static final Duration WARM_UP = Duration.ofSeconds(20);
  private static final int MOST_ROUNDS = 2000;

  private record Sent(String method, String target, String body) {}

  private ElasticsearchScale() {}

  public static void main(String[] arguments) throws Exception {
    System.setProperty("search.compiler", "4");
    RealElasticsearch server = RealElasticsearch.elasticsearch();
    String key = server.readKey("platform-*");
    // A repeated request must not be answered from a cache.
    server.api(
        "PUT",
        "/" + INDEX,
        """
        {"settings": {"number_of_replicas": 0, "refresh_interval": -1, "translog.durability": "async",
          "requests.cache.enable": false, "queries.cache.enabled": false}}""");
    System.out.println(
        "| Documents | Call | Requests | Signalbox, ms | Direct, ms | Ratio | Peak memory so far, MB |\n|--:|---|--:|--:|--:|--:|--:|");
    try (Child product = new Child(product(server.url(), key).command("stdio"), true)) {
      Driver driver = new Driver.Piped(product);
      int loaded = 0;
      for (String argument :
          arguments.length > 0 ? arguments : new String[] {"100000", "1000000"}) {
        int size = Integer.parseInt(argument);
        server.load(INDEX, IntStream.range(loaded, size).mapToObj(ElasticsearchScale::document));
        Programs.await(
            "merges",
            Duration.ofMinutes(5),
            () ->
                server
                        .api("GET", "/" + INDEX + "/_stats/merge", null)
                        .at("/_all/total/merges/current")
                        .asInt()
                    == 0);
        if (loaded == 0) {
          warmUp(driver);
        }
        loaded = size;
        for (Map.Entry<String, Map<String, Object>> call : calls().entrySet()) {
          List<Sent> requests = record(server, key, call.getValue());
          double[] millis =
              compare(
                  driver,
                  McpClient.JSON.writeValueAsString(call.getValue()),
                  server,
                  key,
                  requests);
          System.out.printf(
              Locale.ROOT,
              "| %,d | %s | %d | %.1f | %.1f | %.2f | %d |%n",
              size,
              call.getKey(),
              requests.size(),
              millis[0],
              millis[1],
              millis[0] / millis[1],
              product.peakMegabytes());
        }
      }
    }
    System.exit(0);
  }

  /**
   * Traces of ten lines over 20 hours. One in 100 ends in a common error, and one in 1,000 in a
   * rare one.
   */
  private static Map<String, Object> document(int i) {
    int trace = i / 10;
    String error =
        i % 10 < 9
            ? null
            : trace % 1000 == 1
                ? "java.lang.NullPointerException: order " + i + " has no amount"
                : trace % 100 == 0 ? "Connection refused by ledger after " + i % 900 + "ms" : null;
    return Map.of(
        "@timestamp",
        END.minusSeconds(60 + trace * 7919L % 72_000).plusMillis(i % 10).toString(),
        "level",
        error == null ? "INFO" : "ERROR",
        "service",
        "service-" + i % 7,
        "trace_id",
        id(trace),
        "message",
        error == null
            ? "Step " + i % 10 + " of order " + trace + " took " + i % 400 + "ms"
            : error);
  }

  /** Lets both JVMs compile what the calls use. */
  private static void warmUp(Driver driver) throws Exception {
    for (long end = System.nanoTime() + WARM_UP.toNanos(); System.nanoTime() < end; ) {
      for (Map<String, Object> call : calls().values()) {
        driver.call(McpClient.JSON.writeValueAsString(call));
      }
    }
  }

  private static String id(int trace) {
    return UUID.nameUUIDFromBytes(("t" + trace).getBytes(UTF_8)).toString();
  }

  private static Map<String, Map<String, Object>> calls() {
    Map<String, Map<String, Object>> calls = new LinkedHashMap<>();
    Map<String, String> day = Map.of("from", "-24h", "to", "now");
    calls.put("`search_logs`", call("search_logs", "trace_id", id(1), "time_range", day));
    calls.put(
        "`get_trace_context`", call("get_trace_context", "trace_id", id(1), "time_range", day));
    calls.put(
        "`get_error_frequency`, a phrase",
        call("get_error_frequency", "error_type", "connection refused", "window", "24h"));
    calls.put(
        "`get_error_frequency`, a class name",
        call("get_error_frequency", "error_type", "NullPointerException", "window", "24h"));
    calls.put("`triage_dead_letter`, a rare error", call("triage_dead_letter", "trace_id", id(1)));
    calls.put("`triage_dead_letter`, a common one", call("triage_dead_letter", "trace_id", id(0)));
    calls.put(
        "`elasticsearch_search`",
        call("elasticsearch_search", "query", "level:error", "start", "-24h"));
    calls.put(
        "`elasticsearch_search`, `count_by`",
        call("elasticsearch_search", "query", "*", "start", "-24h", "count_by", "service"));
    calls.put("`elasticsearch_fields`", call("elasticsearch_fields"));
    return calls;
  }

  private static Map<String, Object> call(String tool, Object... arguments) {
    Map<String, Object> all = new HashMap<>(JsonText.object(arguments));
    all.put("index", INDEX);
    return Map.of("name", tool, "arguments", all);
  }

  private static Product product(String url, String key) {
    return new Product().variable("ELASTICSEARCH_URL", url).variable("ELASTICSEARCH_API_KEY", key);
  }

  /** The requests of one call, as a second copy of the product makes them through a relay. */
  private static List<Sent> record(RealElasticsearch server, String key, Map<String, Object> call)
      throws IOException {
    List<Sent> requests = new CopyOnWriteArrayList<>();
    try (ServerSocket relay = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
        McpClient client = product("http://127.0.0.1:" + relay.getLocalPort(), key).stdio()) {
      Thread.ofVirtual().start(() -> relay(relay, server, key, requests));
      Driver.checked(client.request("tools/call", call).toString());
    }
    return requests;
  }

  private static void relay(
      ServerSocket relay, RealElasticsearch server, String key, List<Sent> requests) {
    while (!relay.isClosed()) {
      try (DefaultBHttpServerConnection connection =
          new DefaultBHttpServerConnection("http", Http1Config.DEFAULT)) {
        Socket socket = relay.accept();
        connection.bind(socket);
        ClassicHttpRequest request = connection.receiveRequestHeader();
        connection.receiveRequestEntity(request);
        Sent sent =
            new Sent(
                request.getMethod(),
                request.getPath(),
                request.getEntity() == null ? null : EntityUtils.toString(request.getEntity()));
        requests.add(sent);
        String reply =
            HttpClient.fetch(
                    sent.method,
                    server.url() + sent.target,
                    sent.body,
                    "Authorization",
                    "ApiKey " + key)
                .body();
        socket
            .getOutputStream()
            .write(
                ("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
                        + reply)
                    .getBytes(UTF_8));
      } catch (IOException | HttpException closed) {
        return;
      }
    }
  }

  /**
   * The median times of the call and of its requests, taken in turns, over the later half of the
   * rounds.
   */
  private static double[] compare(
      Driver driver, String call, RealElasticsearch server, String key, List<Sent> requests)
      throws Exception {
    List<Long> through = new ArrayList<>();
    List<Long> direct = new ArrayList<>();
    try (DefaultBHttpClientConnection connection =
        new DefaultBHttpClientConnection(Http1Config.DEFAULT)) {
      Socket socket =
          new Socket(InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort());
      socket.setTcpNoDelay(true);
      connection.bind(socket);
      long end = System.nanoTime() + EACH.toNanos();
      for (int round = 0; round < MOST_ROUNDS && (round < 10 || System.nanoTime() < end); round++) {
        long start = System.nanoTime();
        driver.call(call);
        long middle = System.nanoTime();
        for (Sent request : requests) {
          send(connection, request, key);
        }
        through.add(middle - start);
        direct.add(System.nanoTime() - middle);
      }
    }
    return Stream.of(through, direct)
        .mapToDouble(
            times ->
                times.stream()
                        .skip(times.size() / 2)
                        .sorted()
                        .skip(times.size() / 4)
                        .findFirst()
                        .orElseThrow()
                    / 1e6)
        .toArray();
  }

  /** Reads the reply to its end, and does not parse it. */
  private static void send(DefaultBHttpClientConnection connection, Sent sent, String key)
      throws IOException, HttpException {
    ClassicHttpRequest request = new BasicClassicHttpRequest(sent.method, sent.target);
    request.addHeader("Host", "127.0.0.1");
    request.addHeader("Authorization", "ApiKey " + key);
    if (sent.body != null) {
      request.setEntity(new StringEntity(sent.body, ContentType.APPLICATION_JSON));
      request.addHeader("Content-Length", request.getEntity().getContentLength());
      request.addHeader("Content-Type", "application/json");
    }
    connection.sendRequestHeader(request);
    connection.sendRequestEntity(request);
    connection.flush();
    ClassicHttpResponse response = connection.receiveResponseHeader();
    connection.receiveResponseEntity(response);
    EntityUtils.consume(response.getEntity());
    if (response.getCode() != 200) {
      throw new IllegalStateException(sent + ": " + response);
    }
  }
}
