package dev.signalbox.dist.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * The official MCP conformance suite. Only what tests a feature that Signalbox does not offer may
 * fail.
 */
@Tag(Programs.EXTERNAL)
class ConformanceIT {
  /** Completion, resources, and content other than text. */
  private static final List<String> IN_NEITHER_ERA =
      List.of(
          "completion-complete",
          "resources-list",
          "resources-read-text",
          "resources-read-binary",
          "resources-templates-read",
          "tools-call-image",
          "tools-call-audio",
          "tools-call-embedded-resource",
          "tools-call-mixed-content",
          "prompts-get-embedded-resource",
          "prompts-get-with-image");

  /** Log messages, sampling, elicitation and resource subscriptions. */
  private static final List<String> NOT_IN_2025 =
      List.of(
          "logging-set-level",
          "tools-call-with-logging",
          "tools-call-sampling",
          "tools-call-elicitation",
          "elicitation-sep1034-defaults",
          "elicitation-sep1330-enums",
          "resources-subscribe",
          "resources-unsubscribe");

  /**
   * Asking the client for input, tasks, arguments mirrored in headers, and schemas beyond the
   * portable subset. A name with a colon is one check of a scenario whose other checks pass.
   */
  private static final List<String> NOT_IN_2026 =
      List.of(
          "input-required-result-basic-elicitation",
          "input-required-result-basic-list-roots",
          "input-required-result-basic-sampling",
          "input-required-result-capability-check",
          "input-required-result-multi-round",
          "input-required-result-multiple-input-requests",
          "input-required-result-non-tool-request",
          "input-required-result-request-state",
          "input-required-result-result-type",
          "input-required-result-tampered-state",
          "tasks-capability-negotiation",
          "tasks-dispatch-and-envelope",
          "tasks-lifecycle",
          "tasks-mrtr-composition",
          "tasks-mrtr-input",
          "tasks-request-headers",
          "tasks-request-state-removal",
          "tasks-required-task-error",
          "tasks-wire-fields",
          "http-custom-header-server-validation",
          "json-schema-2020-12",
          "caching:sep-2549-resources-list-caching-hints",
          "caching:sep-2549-resources-templates-list-caching-hints",
          "server-stateless:sep-2575-server-rejects-undeclared-capability",
          "server-stateless:sep-2575-missing-capability-http-400");

  private static HttpClient server;

  @BeforeAll
  static void start() throws IOException {
    Path plugins =
        FixtureJar.of(
                "conformance",
                """
        for (String name : List.of("test_simple_text", "test_logging_tool", "test_streaming_elicitation")) {
          tool(registry, name, call -> {});
        }
        tool(registry, "test_error_handling", call -> {
          throw new Failure(Failure.Kind.EXECUTION, "This tool always fails", "Call another.");
        });
        tool(registry, "test_tool_with_progress", call -> List.of(0, 50, 100).forEach(done -> call.progress(done, 100, "working")));
        registry.prompt("test_simple_prompt", "A fixed prompt.", Tool.NoArguments.class, none -> "Hello.");
        registry.prompt("test_prompt_with_arguments", "Repeats two words.", Two.class, two -> two.arg1() + " " + two.arg2());
        """,
                """
        public record Two(@Doc("A word") String arg1, @Doc("Another") String arg2) {}
        static void tool(Registry registry, String name, Consumer<Call> work) {
          registry.tool(Tool.reading(name, "For the conformance suite.").of(Tool.NoArguments.class, Text.class, (none, call) -> {
            work.accept(call);
            return Answer.text("This is a simple text response for testing.");
          }));
        }
        """)
            .writeTo(Programs.scratch("plugins"));
    // The suite cannot send a token.
    server =
        new Product()
            .settings("api: {anonymous: [127.0.0.1]}")
            .serve("--plugins", plugins.toString());
    // The suite waits 0.8 s for a subscription, which on a busy machine is too little for a first.
    try (Conversation talk = new Conversation(server)) {
      talk.say(Conversation.head("GET /mcp", "Accept: text/event-stream")).until(":\n\n");
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void firstEra() throws IOException {
    Map<String, List<JsonNode>> checks = run("conformance-2025");
    assertThat(checks)
        .containsKeys("server-initialize", "tools-call-with-progress", "dns-rebinding-protection");
    assertOnlyTheseFail(checks, NOT_IN_2025);
  }

  @Test
  void era2026() throws IOException {
    Map<String, List<JsonNode>> checks = run("conformance-2026", "--requirements", "2026-07-28");
    assertThat(checks).containsKeys("server-stateless", "caching", "http-header-validation");
    assertOnlyTheseFail(checks, NOT_IN_2026);
  }

  private static void assertOnlyTheseFail(Map<String, List<JsonNode>> checks, List<String> ofEra) {
    List<String> excused = Stream.concat(IN_NEITHER_ERA.stream(), ofEra.stream()).toList();
    Map<String, String> failed = new TreeMap<>();
    checks.forEach(
        (scenario, all) ->
            all.stream()
                .filter(check -> check.path("status").asString().equals("FAILURE"))
                .forEach(
                    check ->
                        failed.put(
                            excused.contains(scenario)
                                ? scenario
                                : scenario + ":" + check.path("id").asString(),
                            check.path("errorMessage").asString(""))));
    assertThat(failed).containsOnlyKeys(excused);
  }

  private static Map<String, List<JsonNode>> run(String suite, String... options)
      throws IOException {
    Path results = Programs.scratch(suite);
    Child.start(
            Stream.concat(
                    Stream.of(
                        Programs.path("conda/bin/node"),
                        Programs.path("npm/node_modules/" + suite + "/dist/index.js"),
                        "server",
                        "--url",
                        server.url() + "/mcp",
                        "-o",
                        results.toString()),
                    Stream.of(options))
                .toArray(String[]::new))
        .exit();
    Map<String, List<JsonNode>> checks = new TreeMap<>();
    try (Stream<Path> folders = Files.list(results)) {
      folders.forEach(
          folder ->
              checks.put(
                  folder
                      .getFileName()
                      .toString()
                      .replaceAll("^server-|-\\d{4}-\\d\\d-\\d\\dT.*", ""),
                  McpClient.JSON.readTree(folder.resolve("checks.json")).valueStream().toList()));
    }
    return checks;
  }
}
