package dev.signalbox.dist.endpoint;

import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Programs;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import tools.jackson.databind.JsonNode;

/** What the endpoint's tests send, and read back from the server. */
public final class Requests {
  static final String MODERN = "2026-07-28";

  private Requests() {}

  /** The parameters of a query to one source. */
  public static Map<String, Object> query(String source) {
    return Map.of("name", "prometheus_query", "arguments", Map.of("query", "up", "source", source));
  }

  public static String queryMessage(Object id, String source) {
    return McpClient.message(id, "tools/call", query(source));
  }

  public static String ask(McpClient client, String source) {
    return client.call("prometheus_query", "query", "up", "source", source).text();
  }

  /** The parameters with what each request of 2026 carries. */
  static Map<String, Object> modern(Map<String, ?> params) {
    Map<String, Object> all = new HashMap<>(params);
    all.put(
        "_meta",
        Map.of(
            "io.modelcontextprotocol/protocolVersion",
            MODERN,
            "io.modelcontextprotocol/clientCapabilities",
            Map.of()));
    return all;
  }

  static List<String> names(JsonNode listed) {
    return listed.valueStream().map(item -> item.path("name").asString()).toList();
  }

  /** One series of /metrics; NaN if it is not there. */
  public static double metric(HttpClient server, String series) {
    return server
        .send("GET", "/metrics", null)
        .body()
        .lines()
        .filter(line -> line.startsWith(series + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
        .findFirst()
        .orElse(Double.NaN);
  }

  static List<JsonNode> audit(HttpClient server) {
    return server
        .child()
        .err()
        .lines()
        .filter(line -> line.startsWith("{") && line.endsWith("}"))
        .map(McpClient.JSON::readTree)
        .toList();
  }

  static void await(String what, Callable<Boolean> condition) {
    Programs.await(what, Duration.ofSeconds(60), condition);
  }
}
