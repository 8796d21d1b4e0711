package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Conversation.head;
import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.modern;
import static dev.signalbox.dist.endpoint.Requests.names;
import static dev.signalbox.dist.endpoint.Requests.queryMessage;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.StdioClient;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Both eras of the protocol on both transports, and what ends a call early. */
class ErasIT {
  private static Backend backend;
  private static HttpClient server;
  private static StdioClient stdio;
  private static Path loaded;

  @BeforeAll
  static void start() {
    backend = new Backend();
    Product product =
        new Product()
            .settings(
                "limits: {call_timeout: 10m}\nsources:\n"
                    + backend.source("shop")
                    + backend.source("hang"));
    Path plugins =
        FixtureJar.of(
                "routes",
                """
        registry.route(Route.reading("/fixture/hang", (request, call) -> Route.Sent.json(200, call.tool("prometheus_query", Map.of("query", "up", "source", "hang")).toString())));
        """)
            .writeTo(Programs.scratch("plugins"));
    loaded = product.home().resolve("classes.log");
    ProcessBuilder command = product.command("stdio");
    command.environment().put("SIGNALBOX_JAVA_OPTS", "-Xlog:class+init:file=" + loaded);
    stdio = new StdioClient(command);
    server = product.serve("--plugins", plugins.toString());
  }

  @AfterAll
  static void stop() throws IOException {
    stdio.close();
    server.close();
    backend.close();
  }

  @ParameterizedTest
  @CsvSource({
    "true, 2025-06-18, 2025-06-18",
    "false, 2024-11-05, 2024-11-05",
    "true, 2099-01-01, 2025-11-25",
    "false, 2026-07-28, 2025-11-25"
  })
  void theFirstEraShakesHandsAndSeesNoFieldOf2026(boolean http, String asked, String agreed) {
    McpClient client = http ? server : stdio;
    JsonNode hello =
        client
            .request("initialize", Map.of("protocolVersion", asked, "capabilities", Map.of()))
            .path("result");
    assertThat(hello.path("protocolVersion").asString()).isEqualTo(agreed);
    assertThat(hello.at("/capabilities/tools/listChanged").asBoolean()).isEqualTo(http);
    assertThat(client.request("ping", Map.of()).path("result").toString()).isEqualTo("{}");
    assertThat(client.request("tools/list", Map.of()).path("result").propertyNames())
        .containsExactly("tools");
    JsonNode called = client.request("tools/call", Requests.query("shop")).path("result");
    assertThat(called.propertyNames()).containsExactly("content", "isError");
    assertThat(called.at("/content/0/text").asString()).contains("shop", "42");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void era2026NeedsNoHandshakeAndItsListsAreCachedOnlyPrivately(boolean http) {
    BiFunction<String, Map<String, ?>, JsonNode> request =
        (method, params) ->
            http
                ? McpClient.JSON.readTree(sendModern(method, params).body())
                : stdio.request(method, modern(params));
    assertThat(
            request.apply("server/discover", Map.of()).at("/result/supportedVersions").toString())
        .contains(Requests.MODERN);
    JsonNode listed = request.apply("tools/list", Map.of()).path("result");
    assertThat(listed.path("cacheScope").asString()).isEqualTo("private");
    assertThat(names(listed.path("tools"))).contains("prometheus_query");
    JsonNode called = request.apply("tools/call", Requests.query("shop")).path("result");
    assertThat(called.path("resultType").asString()).isEqualTo("complete");
    assertThat(called.at("/content/0/text").asString()).contains("shop", "42");
    assertThat(request.apply("ping", Map.of()).at("/error/code").asInt()).isEqualTo(-32_601);
  }

  @Test
  void stdioSetsUpNothingThatOnlyServeNeeds() throws IOException {
    assertThat(Requests.ask(stdio, "shop")).contains("42");
    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.contains("Initializing 'dev/signalbox/host/transport/Stdio"))
        .noneMatch(
            line ->
                Stream.of(
                        "org/eclipse/jetty/",
                        "io/prometheus/",
                        "dev/signalbox/host/monitor/",
                        "sun/security/ssl/SSLContextImpl")
                    .anyMatch(name -> line.contains("Initializing '" + name)));
  }

  @Test
  void noHttpCacheMayKeepAList() {
    assertThat(sendModern("tools/list", Map.of()).headers().firstValue("Cache-Control"))
        .hasValue("no-store");
  }

  @Test
  void aCancellationClosesTheUpstreamConnectionOfThatSessionAlone() throws IOException {
    try (Conversation mine = new Conversation(server);
        Conversation theirs = new Conversation(server)) {
      mine.say(post(TOKEN, queryMessage(7, "hang"), "Mcp-Session-Id: mine"));
      theirs.say(post(TOKEN, queryMessage(7, "hang"), "Mcp-Session-Id: theirs"));
      backend.awaitHeld(2);
      String cancel = McpClient.message(null, "notifications/cancelled", Map.of("requestId", 7));
      assertThat(server.send("POST", "/mcp", cancel, "Mcp-Session-Id", "mine").statusCode())
          .isEqualTo(202);
      assertThat(mine.until("}")).contains("[canceled]");
      backend.awaitHeld(1);
    }
    backend.awaitHeld(0);
  }

  @Test
  void aDisconnectClosesTheUpstreamConnection() throws IOException {
    String era2026 =
        post(
            TOKEN,
            McpClient.message(1, "tools/call", modern(Requests.query("hang"))),
            "MCP-Protocol-Version: " + Requests.MODERN,
            "Mcp-Method: tools/call",
            "Mcp-Name: prometheus_query");
    for (String request :
        List.of(
            post(TOKEN, queryMessage(1, "hang")),
            era2026,
            head("GET /fixture/hang", "Authorization: Bearer " + TOKEN))) {
      try (Conversation talk = new Conversation(server)) {
        talk.say(request);
        backend.awaitHeld(1);
      }
      backend.awaitHeld(0);
    }
    assertThat(server.child().err()).doesNotContain("\tat ");
  }

  @Test
  void aListenerThatHangsUpLeavesNothingInTheLog() throws IOException {
    try (Conversation talk = new Conversation(server)) {
      assertThat(
              talk.say(
                      head(
                          "GET /mcp",
                          "Authorization: Bearer " + TOKEN,
                          "Accept: text/event-stream"))
                  .status())
          .isEqualTo(200);
    }
    aDisconnectClosesTheUpstreamConnection();
  }

  private static HttpResponse<String> sendModern(String method, Map<String, ?> params) {
    return server.send(
        "POST",
        "/mcp",
        McpClient.message(1, method, modern(params)),
        "MCP-Protocol-Version",
        Requests.MODERN,
        "Mcp-Method",
        method,
        "Mcp-Name",
        "prometheus_query");
  }
}
