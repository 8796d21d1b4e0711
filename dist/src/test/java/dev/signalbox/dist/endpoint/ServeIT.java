package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Conversation.head;
import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.ask;
import static dev.signalbox.dist.endpoint.Requests.audit;
import static dev.signalbox.dist.endpoint.Requests.await;
import static dev.signalbox.dist.endpoint.Requests.metric;
import static dev.signalbox.dist.endpoint.Requests.names;
import static dev.signalbox.dist.endpoint.Requests.queryMessage;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What an operator sees of {@code serve}, from its start to its stop. */
class ServeIT {
  @Test
  @Tag(Programs.EXTERNAL)
  void whatTheDemoPrintsWorksAsPrinted() {
    try (HttpClient demo = new Product().variable("SIGNALBOX_TOKEN", "").serve("--demo")) {
      await("the guide", () -> demo.child().out().contains("tools/call"));
      String guide = demo.child().out();
      JsonNode entry =
          McpClient.JSON
              .readTree(guide.substring(guide.indexOf("{\"mcpServers"), guide.indexOf("Try it")))
              .at("/mcpServers/signalbox");
      assertThat(entry.path("url").asString()).isEqualTo(demo.url() + "/mcp");
      String token = entry.at("/headers/Authorization").asString().replace("Bearer ", "");
      assertThat(guide).contains("Token: " + token, "synthetic");
      assertThat(names(demo.as(token).tools())).contains("list_sources");
      assertThat(demo.send("GET", "/api/plugins", null).statusCode()).isEqualTo(401);
      JsonNode answer =
          Child.start("sh", "-c", guide.substring(guide.indexOf("curl "))).exit().json();
      assertThat(answer.at("/result/isError").asBoolean(true)).isFalse();
      assertThat(answer.at("/result/content/0/text").asString()).contains("payments");
      assertThat(demo.child().err()).doesNotContain("api.token is not set", token);
    }
  }

  @Test
  void callsAreCountedAndAuditedAndAStopWaitsForThem() throws Exception {
    try (Backend backend = new Backend();
        HttpClient server =
            new Product()
                .settings(
                    """
            limits: {call_timeout: 10m}
            api: {drain_delay: 2s, tokens: [{name: agents, token: agents-token, sources: [shop, brokn]}]}
            sources:
            """
                        + backend.source("shop")
                        + backend.source("broken")
                        + backend.source("gated"))
                .serve();
        Conversation running = new Conversation(server);
        Conversation listening = new Conversation(server)) {
      assertThat(server.child().err())
          .contains(
              "The token \"agents\" lists \"brokn\", which is no source. Did you mean \"broken\"?");
      int bytes = ask(server.as("agents-token"), "shop").length() + ask(server, "broken").length();
      server.as("wrong").tools();
      assertThat(server.send("GET", "/metrics", null).body())
          .contains(
              "signalbox_mcp_requests_total{status=\"served\"} 2.0\n",
              "signalbox_mcp_requests_total{status=\"unauthorized\"} 1.0\n",
              "signalbox_tool_calls_total{tool=\"prometheus_query\"} 2.0\n",
              "signalbox_tool_errors_total{kind=\"server_error\",tool=\"prometheus_query\"} 1.0\n",
              "signalbox_tool_duration_seconds_count{tool=\"prometheus_query\"} 2\n",
              "signalbox_tool_answer_bytes_sum{tool=\"prometheus_query\"} " + bytes + ".0\n",
              "signalbox_reloads_total{kind=\"settings\",outcome=\"failed\"} 0.0\n");
      assertThat(metric(server, "signalbox_upstream_duration_seconds_count{source=\"shop\"}"))
          .isPositive();

      listening
          .say(head("GET /mcp", "Authorization: Bearer " + TOKEN, "Accept: text/event-stream"))
          .status();
      running.say(post(TOKEN, queryMessage(1, "gated")));
      backend.awaitHeld(1);
      server.child().process().destroy();
      await("/readyz to fail", () -> server.send("GET", "/readyz", null).statusCode() == 503);
      assertThat(listening.untilClosed()).endsWith("0\r\n\r\n");
      assertThatThrownBy(() -> new Conversation(server).close())
          .hasCauseInstanceOf(ConnectException.class);
      backend.openGate();
      assertThat(running.untilClosed())
          .startsWith("HTTP/1.1 200")
          .contains("Connection: close", "42");
      running.close();
      assertThat(server.child().exit().err()).doesNotContain("still running", "\tat ");

      List<JsonNode> lines = audit(server);
      assertThat(lines)
          .extracting(
              line ->
                  Stream.of("token", "tool", "source", "outcome")
                      .map(key -> line.path(key).asString())
                      .collect(joining(" ")))
          .containsExactly(
              "agents prometheus_query shop ok",
              "api.token prometheus_query broken server_error",
              "api.token prometheus_query gated ok");
      assertThat(Instant.parse(lines.getLast().path("time").asString()))
          .isBetween(Instant.now().minusSeconds(600), Instant.now());
      assertThat(lines.getLast().path("ms").asDouble()).isGreaterThan(2000);
    }
  }

  @Test
  @Tag(Programs.EXTERNAL)
  void promtoolAcceptsTheMetrics() throws IOException {
    try (Backend backend = new Backend();
        HttpClient server =
            new Product().settings("sources:\n" + backend.source("broken")).serve()) {
      ask(server, "broken");
      Path text =
          Files.writeString(
              Programs.scratch("metrics").resolve("text"),
              server.send("GET", "/metrics", null).body());
      Child.Exit checked =
          new Child(
                  new ProcessBuilder(Programs.path("debian/usr/bin/promtool"), "check", "metrics")
                      .redirectInput(text.toFile()),
                  false)
              .exit();
      assertThat(text).content().contains("signalbox_tool_errors_total");
      assertThat(checked.status()).as(checked.err()).isZero();
    }
  }
}
