package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Conversation.head;
import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.audit;
import static dev.signalbox.dist.endpoint.Requests.await;
import static dev.signalbox.dist.endpoint.Requests.names;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Every route and every tool, against every kind of token. */
class AccessIT {
  private static final String HIDDEN = "vault";

  enum Kind {
    FULL(TOKEN),
    WRITER("writer-token"),
    READER("reader-token"),
    ONE_SOURCE("one-source-token"),
    SOME_TOOLS("some-tools-token"),
    ANONYMOUS(null),
    WRONG("wrong-token");

    final String token;

    Kind(String token) {
      this.token = token;
    }

    HttpClient client() {
      return server.as(token);
    }

    boolean mayCall(JsonNode tool) {
      return switch (this) {
        case READER, ANONYMOUS -> tool.at("/annotations/readOnlyHint").asBoolean();
        case SOME_TOOLS ->
            tool.path("name").asString().matches("prometheus_query(_range)?|list_sources");
        default -> true;
      };
    }
  }

  private static Backend backend;
  private static HttpClient server;
  private static Path plugins;
  private static List<JsonNode> catalog;

  @BeforeAll
  static void start() throws IOException {
    backend = new Backend();
    plugins =
        FixtureJar.of(
                "routes",
                """
        BiFunction<Route.Received, Call, Route.Sent> sources = (request, call) -> Route.Sent.json(200, call.sources().stream().map(SourceRef::name).toList());
        registry.route(Route.open("/fixture/*", sources));
        registry.route(Route.reading("/fixture/read", sources));
        registry.route(Route.acting("POST", "/fixture/act", sources));
        registry.tool(Tool.acting("act", "Acts.").of(Tool.NoArguments.class, Text.class, (none, call) -> Answer.text("acted")));
        registry.prompt("advice", "Advises.", Tool.NoArguments.class, none -> "Call act.");
        """)
            .writeTo(Programs.scratch("my plugins"));
    Files.copy(plugins.resolve("routes.jar"), plugins.resolve("twin.jar"));
    Files.writeString(
        plugins.resolve("wrappers.yaml"),
        """
        plugin: wrappers
        version: 1.0.0
        tools:
          - {name: wrapped_query, description: Wraps a query., call: prometheus_query, with: {query: up}}
          - {name: wrapped_act, description: Wraps an action., call: act}
        """);
    String others =
        Stream.of("loki", "elasticsearch", "tempo", "alertmanager")
            .map(
                type ->
                    "  - {name: %s-%s, type: %2$s, url: '%s'}\n"
                        .formatted(HIDDEN, type, backend.url(HIDDEN)))
            .collect(joining());
    server =
        new Product()
            .settings(
                """
        api:
          hosts: [mcp.example.com]
          anonymous: [127.0.0.0/8]
          tokens:
            - {name: writer, token: writer-token, scope: write}
            - {name: reader, token: reader-token}
            - {name: one-source, token: one-source-token, scope: write, sources: [shop]}
            - {name: some-tools, token: some-tools-token, scope: write, tools: ['prometheus_query*', list_sources]}
            - {name: futile, token: futile-token, tools: [wrapped_query, act, list_sources]}
        sources:
        """
                    + backend.source("shop")
                    + backend.source(HIDDEN).replace("}", ", default: true}")
                    + others)
            .serve("--plugins", plugins.toString());
    catalog = server.tools().valueStream().toList();
    // What acts may store something, which no limited token must then find.
    catalog.stream()
        .filter(tool -> !Kind.READER.mayCall(tool))
        .forEach(tool -> call(server, tool, null));
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    backend.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      #                            full  writer reader source tools anonymous wrong
      GET  /healthz              | 200   200    200    200    200   200       200
      GET  /readyz               | 200   200    200    200    200   200       200
      POST /mcp                  | 200   200    200    200    200   200       401
      PUT  /mcp                  | 405   405    405    405    405   405       401
      GET  /metrics              | 200   200    200    403    403   401       401
      POST /metrics              | 405   405    405    405    405   401       401
      GET  /api/plugins          | 200   200    200    200    200   401       401
      GET  /fixture/page         | 200   200    200    200    200   200       200
      GET  /fixture/read         | 200   200    200    200    403   401       401
      HEAD /fixture/read         | 200   200    200    200    403   401       401
      POST /fixture/act          | 200   200    403    200    403   401       401
      GET  /fixture/act          | 405   405    405    405    405   401       401
      GET  /                     | 200   200    200    200    200   200       200
      GET  /console/base.css     | 200   200    200    200    200   200       200
      GET  /sources              | 200   200    200    200    403   401       401
      GET  /api/maintenance      | 200   200    200    200    403   401       401
      POST /api/maintenance      | 400   400    403    403    403   401       401
      DELETE /api/maintenance/1  | 404   404    403    404    403   401       401
      POST /api/digest/trigger   | 200   200    403    200    403   401       401
      POST /api/nothing          | 404   404    404    404    404   401       401
      """)
  void routes(String request, String statuses) {
    String[] parts = request.split(" +");
    String body = parts[1].equals("/mcp") ? McpClient.message(1, "ping", Map.of()) : null;
    assertThat(
            Stream.of(Kind.values())
                .map(kind -> "" + kind.client().send(parts[0], parts[1], body).statusCode()))
        .containsExactly(statuses.split(" +"));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WRONG")
  void aToolIsListedAndRunsExactlyForThoseWhoMayUseIt(Kind kind) {
    assertThat(catalog)
        .extracting(tool -> tool.path("name").asString())
        .contains("act", "wrapped_act", "wrapped_query");
    List<String> allowed =
        catalog.stream().filter(kind::mayCall).map(tool -> tool.path("name").asString()).toList();
    assertThat(names(kind.client().tools())).isEqualTo(allowed);
    for (JsonNode tool : catalog) {
      JsonNode response = call(kind.client(), tool, null);
      if (kind.mayCall(tool)) {
        assertThat(response.at("/result/content/0/text").asString(""))
            .as(tool.path("name").asString())
            .isNotEmpty()
            .doesNotStartWith("[internal]");
      } else {
        assertThat(response.at("/error/message").asString(""))
            .startsWith("[invalid_argument] There is no tool named " + tool.path("name"));
      }
    }
    assertThat(
            kind.client()
                .request("tools/call", Map.of("name", "wrapped_acts"))
                .toString()
                .contains("wrapped_act\\\""))
        .isEqualTo(allowed.contains("wrapped_act"));
  }

  @Test
  void aHiddenSourceIsInNoAnswerAndIsRefusedLikeOneThatDoesNotExist() {
    HttpClient limited = Kind.ONE_SOURCE.client();
    List<String> revealing = new ArrayList<>();
    for (JsonNode tool : catalog) {
      String name = tool.path("name").asString();
      if (call(server, tool, null).toString().contains(HIDDEN)) {
        revealing.add(name);
      }
      assertThat(call(limited, tool, null).toString()).as(name).doesNotContain(HIDDEN);
      if (tool.at("/inputSchema/properties").has("source")) {
        assertThat(call(limited, tool, HIDDEN).toString().replace(HIDDEN, "nonesuch"))
            .as(name)
            .isEqualTo(call(limited, tool, "nonesuch").toString());
      }
    }
    assertThat(revealing)
        .contains(
            "list_sources",
            "get_active_alerts",
            "prometheus_query",
            "wrapped_query",
            "list_reports",
            "get_source_health");
    assertThat(server.send("GET", "/sources", null).body()).contains(HIDDEN);
    assertThat(limited.send("GET", "/sources", null).body())
        .contains("shop")
        .doesNotContain(HIDDEN);
    assertThat(limited.call("wrapped_query").text()).contains("shop");
    assertThat(limited.send("GET", "/fixture/read", null).body()).isEqualTo("[\"shop\"]");
    assertThat(server.send("GET", "/fixture/page", null).body()).isEqualTo("[]");
  }

  @Test
  void aTokenWithAListOfToolsHasNoPrompts() {
    assertThat(names(server.request("prompts/list", Map.of()).at("/result/prompts")))
        .contains("advice");
    assertThat(
            Kind.SOME_TOOLS
                .client()
                .request("prompts/list", Map.of())
                .at("/result/prompts")
                .toString())
        .isEqualTo("[]");
    assertThat(
            Kind.SOME_TOOLS
                .client()
                .request("prompts/get", Map.of("name", "advice"))
                .at("/error/code")
                .asInt())
        .isEqualTo(-32_602);
  }

  @Test
  void pluginsAreListedWithoutPathsAndOnlyAsFarAsATokenMayUseThem() {
    String all = server.send("GET", "/api/plugins", null).body();
    assertThat(all)
        .contains(
            "{\"id\":\"routes\",\"version\":\"1.0.0\",\"tools\":[\"act\"]}",
            "\"origin\":\"twin.jar\"",
            "taken by routes.jar")
        .doesNotContain("/");
    JsonNode some =
        McpClient.JSON.readTree(Kind.SOME_TOOLS.client().send("GET", "/api/plugins", null).body());
    assertThat(some.path("plugins").valueStream().map(plugin -> plugin.path("id").asString()))
        .containsExactlyInAnyOrder("investigate", "prometheus");
    assertThat(
            some.findValues("tools").stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asString))
        .containsExactlyInAnyOrder("list_sources", "prometheus_query", "prometheus_query_range");
    assertThat(some.path("faults").toString()).isEqualTo("[]");
  }

  @Test
  void theRefusalIsTheSameWhetherATokenIsAbsentWrongOrNotConfigured() throws IOException {
    try (HttpClient closed = new Product().variable("SIGNALBOX_TOKEN", "").serve()) {
      Set<String> refusals = new HashSet<>();
      for (HttpClient either : List.of(server, closed)) {
        for (String line :
            List.of(
                "POST /mcp",
                "GET /metrics",
                "GET /api/plugins",
                "POST /fixture/act",
                "GET /api/nothing")) {
          for (String header :
              List.of(
                  "Via: 1.1 proxy",
                  "Authorization: Bearer wrong-token",
                  "Authorization: Bearer ",
                  "Authorization: Basic " + TOKEN,
                  "Authorization: Bearer " + TOKEN + "0")) {
            try (Conversation talk = new Conversation(either)) {
              refusals.add(
                  talk.say(head(line, header, "Connection: close"))
                      .untilClosed()
                      .replaceFirst("Date: .*", ""));
            }
          }
        }
      }
      assertThat(refusals)
          .singleElement()
          .asString()
          .startsWith("HTTP/1.1 401")
          .contains("WWW-Authenticate: Bearer")
          .endsWith("{\"error\":\"unauthorized\"}");
      assertThat(closed.child().err()).containsOnlyOnce("api.token is not set");
      assertThat(server.child().err()).doesNotContain("api.token is not set");
      for (HttpClient either : List.of(server, closed)) {
        assertThat(either.as(null).send("GET", "/healthz", null).body())
            .isEqualTo("{\"status\":\"ok\"}");
        assertThat(either.as(null).send("GET", "/readyz", null).body())
            .isEqualTo("{\"status\":\"ready\"}");
      }
    }
  }

  @Test
  void aTokenInAnotherCaseIsWrongEvenAfterTheRightOneOnTheSameConnection() throws IOException {
    try (Conversation talk = new Conversation(server)) {
      for (int i = 0; i < 3; i++) {
        assertThat(
                talk.say(head("GET /api/plugins", "Authorization: Bearer reader-token")).status())
            .isEqualTo(200);
      }
      assertThat(talk.say(head("GET /api/plugins", "Authorization: Bearer READER-TOKEN")).status())
          .isEqualTo(401);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"X-Forwarded-For", "Forwarded", "x-real-ip", "Via", "X-Forwarded-Proto"})
  void aRequestThatAProxyPassedOnIsNotAnonymous(String header) {
    String ping = McpClient.message(1, "ping", Map.of());
    assertThat(server.as("wrong").send("POST", "/mcp", ping).headers().firstValue("Connection"))
        .as("a refusal leaves the body unread")
        .hasValue("close");
    assertThat(server.as(null).send("POST", "/mcp", ping, header, "127.0.0.1").statusCode())
        .isEqualTo(401);
    assertThat(server.send("POST", "/mcp", ping, header, "127.0.0.1").statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:1, , 200",
    "[::1]:1, , 200",
    "MCP.example.com, , 200",
    "mcp.example.com, https://mcp.example.com, 200",
    "localhost, http://localhost:6274, 200",
    "other.example.com, , 403",
    "localhost.example.com, , 403",
    "127.0.0.1.example.com, , 403",
    "192.0.2.1, , 403",
    "localhost, https://other.example.com, 403",
    "localhost, null, 403",
    "localhost, http://localhost@other.example.com, 403"
  })
  void hostAndOriginAreChecked(String host, String origin, int status) throws IOException {
    try (Conversation talk = new Conversation(server)) {
      String second = origin == null ? "Accept: */*" : "Origin: " + origin;
      assertThat(talk.say(head("GET /healthz", "Host: " + host, second)).status()).isEqualTo(200);
      assertThat(
              talk.say(post(TOKEN, McpClient.message(1, "ping", Map.of()), "Host: " + host, second))
                  .status())
          .isEqualTo(status);
    }
  }

  @Test
  void theAuditLogNamesWhatWasWithheldAndHoldsNoToken() {
    Kind.READER.client().request("tools/call", Map.of("name", "act"));
    Kind.READER.client().send("POST", "/fixture/act", null);
    Kind.READER.client().request("tools/call", Map.of("name", "writer-token"));
    await(
        "three lines",
        () ->
            audit(server).stream()
                .map(
                    line ->
                        line.path("token").asString()
                            + " "
                            + line.path("tool").asString("")
                            + line.path("route").asString("")
                            + " "
                            + line.path("outcome").asString())
                .toList()
                .containsAll(
                    List.of(
                        "reader act permission_denied",
                        "reader POST /fixture/act permission_denied",
                        "reader (unknown) invalid_argument")));
    assertThat(server.child().err() + server.send("GET", "/metrics", null).body())
        .doesNotContain(TOKEN, "writer-token", "reader-token");
  }

  @Test
  void theAuditLogNamesTheSourceThatWasAskedFor() {
    HttpClient limited = Kind.ONE_SOURCE.client();
    for (String source : List.of("shop", HIDDEN, "reader-token")) {
      limited.request(
          "tools/call", Map.of("name", "list_reports", "arguments", Map.of("source", source)));
      limited.send("POST", "/api/digest/trigger?source=" + source, null);
    }

    limited.call("trigger_digest");
    await(
        "the lines",
        () ->
            audit(server).stream()
                .filter(line -> line.path("token").asString().equals("one-source"))
                .map(
                    line ->
                        Stream.of("tool", "route", "source", "outcome")
                            .filter(line::has)
                            .map(key -> line.path(key).asString())
                            .collect(joining(" ")))
                .toList()
                .containsAll(
                    List.of(
                        "trigger_digest shop ok",
                        "list_reports shop ok",
                        "list_reports vault permission_denied",
                        "POST /api/digest/trigger shop ok",
                        "POST /api/digest/trigger vault permission_denied",
                        "POST /api/digest/trigger invalid_argument")));
    assertThat(server.child().err()).doesNotContain("reader-token");
  }

  @Test
  void theStartWarnsOfListedToolsThatATokenCannotUse() {
    assertThat(server.child().err())
        .contains(
            "\"futile\" lists \"wrapped_query\", but cannot use it",
            "\"futile\" lists \"act\", but cannot use it")
        .doesNotContain("lists \"list_sources\"");
  }

  /** Calls a tool with something plausible for each argument that it needs. */
  private static JsonNode call(HttpClient client, JsonNode tool, String source) {
    Map<String, Object> arguments = new HashMap<>();
    tool.at("/inputSchema/required")
        .valueStream()
        .map(JsonNode::asString)
        .forEach(
            name ->
                arguments.put(
                    name,
                    switch (name) {
                      case "time_range" -> Map.of("from", "now-1h", "to", "now");
                      case "window" -> "1h";
                      case "trace_id" -> "0123456789abcdef0123456789abcdef";
                      default -> "up";
                    }));
    if (source != null) {
      arguments.put("source", source);
    }
    return client.request(
        "tools/call", Map.of("name", tool.path("name").asString(), "arguments", arguments));
  }
}
