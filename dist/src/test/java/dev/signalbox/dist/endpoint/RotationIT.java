package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Conversation.head;
import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.ask;
import static dev.signalbox.dist.endpoint.Requests.await;
import static dev.signalbox.dist.endpoint.Requests.metric;
import static dev.signalbox.dist.endpoint.Requests.modern;
import static dev.signalbox.dist.endpoint.Requests.names;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Changes that reach a running server. */
class RotationIT {
  private static Backend backend;
  private static Product product;
  private static HttpClient server;
  private static Path plugins;

  @BeforeAll
  static void start() throws IOException {
    backend = new Backend();
    product = new Product().settings(settings("{name: inline, token: inline-token-1}"));
    Files.writeString(beside("agents.token"), "file-token-1\n");
    Files.createDirectory(beside("sources.d"));
    Files.writeString(beside("sources.d/extra.yaml"), "name: [unclosed");
    plugins = Programs.scratch("plugins");
    server = product.serve("--plugins", plugins.toString());
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    backend.close();
  }

  @Test
  void tokensRotateEvenWhileTheDroppedInSourcesAreBroken() throws IOException {
    assertThat(frozen("inline-token-1")).isTrue();
    assertThat(metric(server, "signalbox_sources_frozen")).isEqualTo(1);

    Files.writeString(beside("agents.token"), "file-token-2\r\n");
    await("the file's new token", () -> admits("file-token-2"));
    assertThat(admits("file-token-1")).isFalse();

    product.settings(settings("{name: inline, token: inline-token-2, tools: [list_sources]}"));
    await("the settings' new token", () -> admits("inline-token-2"));
    assertThat(admits("inline-token-1")).isFalse();
    assertThat(names(server.as("inline-token-2").tools())).containsExactly("list_sources");
    assertThat(frozen("inline-token-2")).isTrue();

    Files.writeString(
        beside("sources.d/extra.yaml"),
        "{name: extra, type: prometheus, url: '" + backend.url("extra") + "'}");
    await("the mended file", () -> !frozen("inline-token-2"));
    assertThat(ask(server, "extra")).contains("42");

    // Settings that do not load change no token, but a token's file is still followed.
    product.settings("api: [unclosed");
    await("the freeze", () -> frozen("inline-token-2"));
    Files.delete(beside("agents.token"));
    await("the file's token to end", () -> !admits("file-token-2"));
    assertThat(admits("")).isFalse();
    assertThat(server.child().err())
        .containsOnlyOnce("The token \"agents\" admits nobody")
        .doesNotContain("file-token", "inline-token");
    assertThat(metric(server, "signalbox_reloads_total{kind=\"settings\",outcome=\"failed\"}"))
        .isPositive();
    Files.writeString(beside("agents.token"), "file-token-3");
    product.settings(settings("{name: inline, token: inline-token-3}"));
    await("the thaw", () -> admits("inline-token-3"));
  }

  @Test
  void listenersOfBothErasHearOfANewPlugin() throws IOException {
    try (Conversation first = new Conversation(server);
        Conversation later = new Conversation(server)) {
      first.say(
          head(
              "GET /mcp",
              "Authorization: Bearer " + TOKEN,
              "Accept: text/event-stream",
              "MCP-Protocol-Version: 2025-11-25"));
      later.say(
          post(
              TOKEN,
              McpClient.message(
                  5,
                  "subscriptions/listen",
                  modern(Map.of("notifications", Map.of("toolsListChanged", true)))),
              "MCP-Protocol-Version: " + Requests.MODERN,
              "Mcp-Method: subscriptions/listen"));
      assertThat(first.until(":\n\n")).startsWith("HTTP/1.1 200").contains("text/event-stream");
      assertThat(later.until("acknowledged")).startsWith("HTTP/1.1 200");
      FixtureJar.of(
              "late",
              """
          registry.tool(Tool.reading("late", "Came late.").of(Tool.NoArguments.class, Text.class, (none, call) -> Answer.text("here")));
          """)
          .writeTo(plugins);
      assertThat(first.until("}"))
          .endsWith("data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}");
      later.until("notifications/tools/list_changed");
      assertThat(later.until("\n\n")).contains("\"io.modelcontextprotocol/subscriptionId\":5");
      assertThat(names(server.tools())).contains("late");
    }
  }

  private static String settings(String token) {
    return "api:\n  tokens:\n    - {name: agents, token_file: agents.token}\n    - "
        + token
        + "\nsources:\n"
        + backend.source("shop");
  }

  private static Path beside(String name) {
    return product.settingsFile().resolveSibling(name);
  }

  private static boolean admits(String token) {
    return server.as(token).send("GET", "/api/plugins", null).statusCode() == 200;
  }

  private static boolean frozen(String token) {
    return server
        .as(token)
        .call("list_sources")
        .structure()
        .path("sources_frozen")
        .asBoolean(false);
  }
}
