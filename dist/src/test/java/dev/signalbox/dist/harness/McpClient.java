package dev.signalbox.dist.harness;

import static java.util.stream.Collectors.joining;

import dev.signalbox.host.json.JsonText;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A bare MCP client of the first era. */
public interface McpClient extends AutoCloseable {
  JsonMapper JSON = new JsonMapper();

  /** A tool's result. */
  record Called(JsonNode result) {
    public String text() {
      return result
          .path("content")
          .valueStream()
          .map(block -> block.path("text").asString())
          .collect(joining("\n"));
    }

    public JsonNode structure() {
      return result.path("structuredContent");
    }

    public boolean isError() {
      return result.path("isError").asBoolean(false);
    }
  }

  /** Sends a request and gives the whole response. */
  JsonNode request(String method, Map<String, ?> params);

  /** The server's process. */
  Child child();

  default JsonNode initialize() {
    return request(
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-06-18",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "test", "version", "1")));
  }

  default JsonNode tools() {
    return request("tools/list", Map.of()).at("/result/tools");
  }

  /** Calls a tool with alternating argument names and values. */
  default Called call(String tool, Object... arguments) {
    JsonNode response =
        request("tools/call", Map.of("name", tool, "arguments", JsonText.object(arguments)));
    if (!response.has("result")) {
      throw new AssertionError(response.toString());
    }
    return new Called(response.get("result"));
  }

  static String message(Object id, String method, Map<String, ?> params) {
    return JSON.writeValueAsString(
        JsonText.object("jsonrpc", "2.0", "id", id, "method", method, "params", params));
  }

  @Override
  default void close() {
    child().close();
  }
}
