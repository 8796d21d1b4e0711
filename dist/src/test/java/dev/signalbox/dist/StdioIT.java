package dev.signalbox.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.StdioClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The packaged product as an orchestrator spawns it. */
class StdioIT {
  private static String plugins;

  @BeforeAll
  static void buildPlugins() throws IOException {
    Path folder =
        FixtureJar.of(
                "noisy",
                """
        System.out.println("noise at start");
        registry.tool(Tool.reading("echo", "Echoes.").of(Words.class, Text.class, (words, call) -> {
          System.out.println("noise in a call");
          new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true).println("noise past System.out");
          return Answer.text(words.text());
        }));
        registry.tool(Tool.reading("linger", "Leaves a thread.").of(Tool.NoArguments.class, Text.class, (none, call) -> {
          Thread thread = new Thread(() -> nap(600_000));
          thread.setDaemon(false);
          thread.start();
          nap(500);
          return Answer.text("lingering");
        }));
        registry.tool(Tool.acting("act", "Acts.").of(Tool.NoArguments.class, Text.class, (none, call) -> Answer.text("acted")));
        """,
                """
        record Words(String text) {}
        static void nap(long millis) { try { Thread.sleep(millis); } catch (InterruptedException e) { return; } }
        """)
            .writeTo(Programs.scratch("plugins"));
    Files.writeString(folder.resolve("broken.jar"), "not a jar");
    plugins = folder.toString();
  }

  private static String call(int id, String tool, Map<String, ?> arguments) {
    return McpClient.message(id, "tools/call", Map.of("name", tool, "arguments", arguments));
  }

  @Test
  void thousandsOfPipelinedCallsSurviveNoiseGarbageAndTheCLocale() {
    try (StdioClient client = new Product().variable("LANG", "C").stdio("--plugins", plugins)) {
      client.send(
          IntStream.range(100, 3100)
              .mapToObj(
                  id ->
                      (id == 1500 ? "}{ garbage\n\r\n" : "")
                          + call(id, "echo", Map.of("text", "付款失败 🔥 " + id)))
              .collect(joining("\n")));
      List<JsonNode> answers = Stream.generate(client::next).limit(3001).toList();
      assertThat(answers.stream().filter(answer -> answer.has("error")))
          .singleElement()
          .satisfies(error -> assertThat(error.at("/error/code").asInt()).isEqualTo(-32700));
      assertThat(
              answers.stream()
                  .filter(
                      answer ->
                          answer
                              .at("/result/content/0/text")
                              .asString("")
                              .equals("付款失败 🔥 " + answer.get("id")))
                  .map(answer -> answer.get("id"))
                  .distinct())
          .hasSize(3000);
      assertThat(client.call("echo", "text", "still here").text()).isEqualTo("still here");
      assertThat(client.child().err())
          .contains(
              "noise at start",
              "noise in a call",
              "noise past System.out",
              "broken.jar is not loaded");
    }
  }

  @Test
  void whenInputEndsPendingCallsAreAnsweredAndTheProcessExits() {
    try (StdioClient client = new Product().stdio("--plugins", plugins)) {
      client.send(call(7, "linger", Map.of()));
      assertThat(client.child().exit().status()).isZero();
      assertThat(client.next().at("/result/content/0/text").asString()).isEqualTo("lingering");
    }
  }

  @Test
  void actingToolsAreNeitherListedNorRun() {
    try (StdioClient client = new Product().stdio("--plugins", plugins)) {
      assertThat(client.tools().valueStream().map(tool -> tool.path("name").asString()))
          .contains("echo")
          .doesNotContain("act");
      assertThat(
              client.request("tools/call", Map.of("name", "act")).at("/error/message").asString())
          .contains("no tool named \"act\"");
    }
  }

  @Test
  void anOversizedLineIsRefusedAndTheNextIsServed() {
    try (StdioClient client = new Product().stdio("--plugins", plugins)) {
      client.send(call(7, "echo", Map.of("text", "x".repeat(5 << 20))));
      assertThat(client.next().at("/error/message").asString()).startsWith("[too_large]");
      assertThat(client.call("echo", "text", "next").text()).isEqualTo("next");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void cancellationAndTheDeadlineEachCloseTheUpstreamConnection(boolean cancel) throws IOException {
    try (ServerSocket upstream = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        StdioClient client =
            new Product()
                .settings(
                    "sources: [{name: p, type: prometheus, timeout: "
                        + (cancel ? "10m" : "3s")
                        + ", url: 'http://127.0.0.1:"
                        + upstream.getLocalPort()
                        + "'}]")
                .stdio()) {
      upstream.setSoTimeout(60_000);
      client.send(call(7, "prometheus_query", Map.of("query", "up")));
      try (Socket hung = upstream.accept()) {
        hung.setSoTimeout(60_000);
        assertThat(hung.getInputStream().read()).isEqualTo('G');
        if (cancel) {
          client.send(McpClient.message(null, "notifications/cancelled", Map.of("requestId", 7)));
        }
        assertThat(isClosed(hung)).isTrue();
      }
      assertThat(client.child().exit().status()).isZero();
      JsonNode answer = client.next();
      assertThat(answer == null ? "no answer" : answer.at("/result/content/0/text").asString())
          .startsWith(cancel ? "no answer" : "[timeout] Prometheus timeout after 3s");
    }
  }

  private static boolean isClosed(Socket socket) {
    try {
      socket.getInputStream().readAllBytes();
      return true;
    } catch (IOException e) {
      return !(e instanceof SocketTimeoutException);
    }
  }

  @Test
  void badSettingsStopTheStartBeforeAnyHandshake() {
    Product product =
        new Product()
            .settings("sources:\n  - name: p\n    type: prometheus\n    ulr: http://127.0.0.1:1\n");
    try (StdioClient client = new StdioClient(product.command("stdio"))) {
      client.send(McpClient.message(1, "initialize", Map.of()));
      assertThat(client.next()).isNull();
      Child.Exit exit = client.child().exit();
      assertThat(exit.status()).isEqualTo(2);
      assertThat(exit.err())
          .startsWith(
              "signalbox: "
                  + product.settingsFile()
                  + ":4: sources[0].ulr is not a known setting. Did you mean \"url\"?");
    }
  }
}
