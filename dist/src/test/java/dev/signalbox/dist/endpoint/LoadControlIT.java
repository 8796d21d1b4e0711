package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Conversation.head;
import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.ask;
import static dev.signalbox.dist.endpoint.Requests.await;
import static dev.signalbox.dist.endpoint.Requests.metric;
import static dev.signalbox.dist.endpoint.Requests.names;
import static dev.signalbox.dist.endpoint.Requests.queryMessage;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Too many calls, and requests that are too large, too deep or too slow, under a heap of 256 MB.
 */
class LoadControlIT {
  private static final int LIMIT = 4 << 20;

  private static Backend backend;
  private static HttpClient server;

  @BeforeAll
  static void start() {
    backend = new Backend();
    server =
        new Product()
            .variable("SIGNALBOX_JAVA_OPTS", "-Xmx256m -XX:+ExitOnOutOfMemoryError")
            .settings(
                """
        limits: {call_timeout: 10m}
        api:
          read_timeout: 3s
          tokens:
            - {name: narrow, token: narrow-token, max_calls: 2}
            - {name: metered, token: metered-token, calls_per_minute: 2}
        sources:
          - {name: tight, type: prometheus, url: '%s', max_concurrent: 1, max_waiting: 1}
        """
                        .formatted(backend.url("hang"))
                    + backend.source("shop")
                    + backend.source("hang")
                    + backend.source("wordy"))
            .serve();
  }

  @AfterEach
  void itStillServesAndLoggedNoTrace() {
    backend.awaitHeld(0);
    assertThat(ask(server, "shop")).contains("42");
    assertThat(server.child().err()).doesNotContain("\tat ");
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    backend.close();
  }

  @Test
  void fiveHundredCallersOnAHungSourceHoldUpNoOtherSource() throws IOException {
    List<Conversation> callers = hang(TOKEN, "hang", 500);
    await(
        "all to wait",
        () ->
            metric(server, "signalbox_upstream_requests{source=\"hang\",state=\"waiting\"}")
                == 468);
    backend.awaitHeld(32);
    assertThat(ask(server, "shop")).contains("42");
    hangUp(callers);
    await(
        "all to leave",
        () ->
            metric(server, "signalbox_upstream_requests{source=\"hang\",state=\"running\"}") == 0);
  }

  @Test
  void aSourceWithAFullQueueIsBusy() throws IOException {
    List<Conversation> callers = hang(TOKEN, "tight", 2);
    await(
        "one to wait",
        () ->
            metric(server, "signalbox_upstream_requests{source=\"tight\",state=\"waiting\"}") == 1);
    assertThat(ask(server, "tight")).startsWith("[busy] Source \"tight\"");
    hangUp(callers);
  }

  @Test
  void aTokenAtItsBoundIsBusyUntilItsCallsEndAndOthersAreNot() throws IOException {
    List<Conversation> callers = hang("narrow-token", "hang", 2);
    backend.awaitHeld(2);
    assertThat(ask(server.as("narrow-token"), "shop"))
        .startsWith("[busy] This token is at its limit");
    assertThat(names(server.as("narrow-token").tools())).contains("prometheus_query");
    assertThat(ask(server, "shop")).contains("42");
    hangUp(callers);
    await("room", () -> ask(server.as("narrow-token"), "shop").contains("42"));
  }

  @Test
  void aTokenOverItsRateIsToldHowLongToWait() {
    HttpClient metered = server.as("metered-token");
    assertThat(List.of(ask(metered, "shop"), ask(metered, "shop")))
        .allMatch(text -> text.contains("42"));
    assertThat(ask(metered, "shop")).matches("\\[busy] .* Try again in \\d+s\\.");
  }

  @Test
  void anOversizedRequestIsRefusedBeforeItIsSent() throws IOException {
    try (Conversation talk = new Conversation(server)) {
      talk.say(opening("Content-Length: 9000000000"));
      assertThat(talk.until("}")).startsWith("HTTP/1.1 413").contains("[too_large]", "4194304");
    }
  }

  @Test
  void anOversizedRequestInChunksIsRefusedAtTheLimit() throws IOException {
    try (Conversation talk = new Conversation(server)) {
      talk.say(opening("Transfer-Encoding: chunked") + "ffffff\r\n" + " ".repeat(LIMIT + 1));
      assertThat(talk.until("}")).startsWith("HTTP/1.1 413").contains("[too_large]");
    }
  }

  @Test
  void aClientThatSendsAnOversizedRequestWholeStillReadsWhy() throws IOException {
    try (Conversation talk = new Conversation(server)) {
      assertThat(talk.say(post(TOKEN, padded('"' + "x".repeat(3 * LIMIT) + '"'))).until("}"))
          .startsWith("HTTP/1.1 413")
          .contains("[too_large]");
    }
  }

  @Test
  void aRequestJustUnderTheLimitIsAnswered() {
    assertThat(server.send("POST", "/mcp", padded('"' + "x".repeat(LIMIT - 100) + '"')).body())
        .contains("\"result\":{}");
  }

  @ParameterizedTest
  @ValueSource(ints = {70, 100_000})
  void deepNestingIsRefused(int depth) {
    HttpResponse<String> response =
        server.send("POST", "/mcp", padded("[".repeat(depth) + "]".repeat(depth)));
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains("[too_large]");
  }

  @Test
  void manyRequestsThatWouldSwellWhenParsedAreEachAnswered() throws Exception {
    String swelling = post(TOKEN, padded("[" + "{\"\":0},".repeat(LIMIT / 14) + "0]"));
    List<Callable<Integer>> senders =
        Collections.nCopies(
            24,
            () -> {
              try (Conversation talk = new Conversation(server)) {
                return talk.say(swelling).status();
              }
            });
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      assertThat(threads.invokeAll(senders))
          .extracting(Future::resultNow)
          .isSubsetOf(200, 408, 413, 429);
    }
  }

  @Test
  void slowRequestsAreCutOffHoweverSteadilyTheyDrip() throws IOException {
    try (Conversation silent = new Conversation(server);
        Conversation header = new Conversation(server);
        Conversation body = new Conversation(server);
        Conversation patient = new Conversation(server)) {
      patient.say(post(TOKEN, queryMessage(1, "hang")));
      backend.awaitHeld(1);
      body.say(opening("Content-Length: 100000") + "{");
      header.say(head("GET /healthz")).until("}");
      header.say("GET /healthz HTTP/1.1\r\nX-Slow: ");
      await(
          "the dripping header's connection to close",
          () -> {
            try {
              header.say("x");
              body.say(" ");
              return false;
            } catch (IOException closed) {
              return true;
            }
          });
      assertThat(body.until("}"))
          .startsWith("HTTP/1.1 408")
          .contains("[timeout] The request did not arrive within 3s");
      assertThat(silent.untilClosed()).isEmpty();
      // A request that came in time may take as long as its call does.
      backend.awaitHeld(1);
    }
  }

  @Test
  void anUpstreamHeaderWithoutEndIsRefused() {
    assertThat(ask(server, "wordy")).contains("too long a one");
  }

  @Test
  void aRequestThatWaitsForABusyServerIsNotTakenForASlowOne() throws IOException {
    Path plugins =
        FixtureJar.of(
                "spin",
                """
        registry.tool(Tool.reading("spin", "Keeps the only core.").of(Tool.NoArguments.class, Text.class, (none, call) -> {
          System.err.println("spinning");
          for (long end = System.nanoTime() + 3_000_000_000L; System.nanoTime() < end; ) {}
          return Answer.text("done");
        }));
        """)
            .writeTo(Programs.scratch("plugins"));
    try (HttpClient busy =
            new Product()
                .variable(
                    "SIGNALBOX_JAVA_OPTS",
                    "-Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1")
                .settings("api: {read_timeout: 1s}")
                .serve("--plugins", plugins.toString());
        Conversation spinner = new Conversation(busy)) {
      spinner.say(post(TOKEN, McpClient.message(1, "tools/call", Map.of("name", "spin"))));
      await("the spin", () -> busy.child().err().contains("spinning"));
      try (Conversation waiting = new Conversation(busy)) {
        assertThat(waiting.say(head("GET /healthz")).until("}")).startsWith("HTTP/1.1 200");
      }
    }
  }

  @Test
  void malformedRequestsGetShortJsonAndNoTrace() throws IOException {
    for (String request :
        List.of(
            "NONSENSE\r\n\r\n",
            head("GET /%zz"),
            head("GET /a/%2e%2e/metrics"),
            head("GET /" + "x".repeat(9000)),
            head("GET /", "X: " + "x".repeat(9000)),
            head("GET /mcp", "Host: a b"),
            opening("Transfer-Encoding: chunked") + "zz\r\n",
            opening("Content-Length: -1"),
            post(TOKEN, "{\"jsonrpc\":"),
            post(TOKEN, "[]"),
            post(TOKEN, ""),
            post(TOKEN, "\u00ff\u00fe\u00fd\u0000"),
            post(TOKEN, "\u0000\u0000\u0000{\u00ff\u00ff\u00ff\u00ff"),
            post(TOKEN, "{}").replace("application/json", "text/plain"))) {
      try (Conversation talk = new Conversation(server)) {
        assertThat(talk.say(request).until("}"))
            .as(request)
            .matches("(?s)HTTP/1.1 (4\\d\\d|505).*\"error\".*")
            .doesNotContain("Exception", "jetty", "Jetty")
            .hasSizeLessThan(600);
      }
    }
  }

  private static String opening(String framing) {
    return head(
        "POST /mcp", "Authorization: Bearer " + TOKEN, "Content-Type: application/json", framing);
  }

  private static String padded(String json) {
    return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"params\":{\"pad\":" + json + "}}";
  }

  private static List<Conversation> hang(String token, String source, int count)
      throws IOException {
    List<Conversation> callers = new ArrayList<>();
    while (callers.size() < count) {
      callers.add(new Conversation(server).say(post(token, queryMessage(1, source))));
    }
    return callers;
  }

  private static void hangUp(List<Conversation> callers) throws IOException {
    for (Conversation caller : callers) {
      caller.close();
    }
  }
}
