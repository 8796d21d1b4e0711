package dev.signalbox.dist.bench;

import static dev.signalbox.host.json.JsonText.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Loki and Tempo are not packaged, so this answers for them with made-up data of a chosen size. */
final class StandIns {
  private final Map<String, byte[]> replies = new ConcurrentHashMap<>();
  private final Instant now = Instant.now();

  static HttpServer serve(HttpHandler handler) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/", handler);
    server.start();
    return server;
  }

  /** A request that has the word "large" in it, or the trace id ffff, gets the large answer. */
  HttpServer start() throws IOException {
    return serve(
        exchange -> {
          try (exchange) {
            String asked =
                exchange.getRequestURI()
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Matcher limit = Pattern.compile("limit=(\\d+)").matcher(asked);
            int most = limit.find() ? Integer.parseInt(limit.group(1)) : 20;
            boolean large = asked.contains("large") || asked.contains("ffff");
            String kind =
                Stream.of(
                        "_over_time",
                        "query_range",
                        "stats",
                        "/label",
                        "/traces/",
                        "/tag",
                        "/search")
                    .filter(asked::contains)
                    .findFirst()
                    .orElse("");
            byte[] body =
                replies.computeIfAbsent(
                    kind + large + most, _ -> JsonText.bytes(reply(kind, large, most)));
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
  }

  private static <T> List<T> many(int count, IntFunction<T> make) {
    return IntStream.range(0, count).mapToObj(make).toList();
  }

  private String nanos(long millisAgo) {
    return (now.toEpochMilli() - millisAgo) + "000000";
  }

  private Object reply(String kind, boolean large, int most) {
    Random random = new Random(1);
    return switch (kind) {
      case "_over_time" ->
          success(
              object(
                  "resultType",
                  "matrix",
                  "result",
                  many(
                      large ? 500 : 2,
                      s ->
                          object(
                              "metric",
                              object("app", "app" + s),
                              "values",
                              many(
                                  240,
                                  i ->
                                      List.of(
                                          now.getEpochSecond() - 3600 + 15 * i,
                                          "" + random.nextInt(90, 110)))))));
      case "query_range" ->
          success(
              object(
                  "resultType",
                  "streams",
                  "result",
                  List.of(
                      object(
                          "stream",
                          object("app", "shop"),
                          "values",
                          many(
                              large ? most : 5,
                              i ->
                                  List.of(
                                      nanos(i),
                                      "level=info msg=\"GET /api/orders/"
                                          + random.nextInt(99_999)
                                          + " completed in "
                                          + random.nextInt(300)
                                          + "ms\""))))));
      case "stats" -> object("streams", 1, "chunks", 1, "bytes", 1000, "entries", 10);
      case "/label" -> success(many(large ? 50_000 : 10, i -> "value" + i));
      case "/tag" ->
          object(
              "tagValues",
              many(large ? 50_000 : 10, i -> object("type", "string", "value", "value" + i)));
      case "/search" ->
          object(
              "traces",
              many(
                  large ? most : 3,
                  i ->
                      object(
                          "traceID",
                          "a" + i,
                          "rootServiceName",
                          "shop",
                          "rootTraceName",
                          "GET /",
                          "startTimeUnixNano",
                          nanos(i),
                          "durationMs",
                          5 + i)));
      case "/traces/" -> trace(large);
      default -> object();
    };
  }

  private Object trace(boolean large) {
    return object(
        "trace",
        object(
            "resourceSpans",
            List.of(
                object(
                    "resource",
                    object(
                        "attributes",
                        List.of(
                            object("key", "service.name", "value", object("stringValue", "shop")))),
                    "scopeSpans",
                    List.of(
                        object(
                            "spans",
                            many(
                                large ? 10_000 : 10,
                                i ->
                                    object(
                                        "spanId",
                                        spanId(i),
                                        "parentSpanId",
                                        i == 0 ? null : spanId((i - 1) / 10),
                                        "name",
                                        "step " + i % 7,
                                        "startTimeUnixNano",
                                        nanos(90_000 - i),
                                        "endTimeUnixNano",
                                        nanos(i),
                                        "status",
                                        object()))))))));
  }

  private static String spanId(int index) {
    return Base64.getEncoder().encodeToString(ByteBuffer.allocate(8).putLong(index + 1L).array());
  }

  private static Object success(Object data) {
    return object("status", "success", "data", data);
  }
}
