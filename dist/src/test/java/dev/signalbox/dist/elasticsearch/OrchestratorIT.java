package dev.signalbox.dist.elasticsearch;

import static dev.signalbox.dist.elasticsearch.Events.ago;
import static dev.signalbox.dist.elasticsearch.Events.error;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.elasticsearch.Events.Event;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real clients spawn the product, which is configured by environment variables alone. */
@Tag(Programs.EXTERNAL)
class OrchestratorIT {
  private static final String LAUNCHER = Product.HOME.resolve("bin/signalbox").toString();
  private static RealElasticsearch server;
  private static String key;

  @BeforeAll
  static void store() {
    server = RealElasticsearch.elasticsearch();
    key = server.readKey("platform-*");
    server.load(
        "platform-loans-1",
        Stream.concat(
                Stream.of(
                    error(60, "Failed to process payment: timeout", "abc-123"),
                    error(50, "Card declined", "again"),
                    error(500, "Card declined", "before")),
                IntStream.range(0, 51).mapToObj(i -> error(10 + i, "Ledger is down", "storm" + i)))
            .map(Event::flat));
  }

  private static String run(String apiKey, String input, String... command) throws IOException {
    Path home = Programs.scratch("client");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(new File(Programs.path("npm")))
            .redirectInput(Files.writeString(home.resolve("in"), input).toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME",
                home.toString(),
                "PATH",
                "/usr/bin:/bin",
                "ELASTICSEARCH_URL",
                server.url(),
                "ELASTICSEARCH_API_KEY",
                apiKey));
    Child.Exit exit = new Child(builder, false).exit();
    assertThat(exit.status()).as(exit.err()).isZero();
    return exit.out();
  }

  @Test
  void theLangGraphExampleRoutesOnClassesAndErrorKinds() throws IOException {
    String decisions =
        run(
            key,
            """
        {"attributes": {"trace_id": "abc-123"}}
        {"attributes": {"trace_id": "again"}}
        {"attributes": {"trace_id": "storm0"}}
        {"attributes": {"trace_id": "abc-123", "index": "platform-lons-*"}}
        {"attributes": {"trace_id": "abc-123", "index": "payroll"}}
        {"attributes": {"trace_id": "abc-123", "index": "_all"}}
        {}
        """,
            Programs.path("conda/bin/python"),
            Path.of("../docs/examples/dead_letters.py").toAbsolutePath().toString(),
            LAUNCHER);
    assertThat(
            decisions.lines().map(line -> McpClient.JSON.readTree(line).path("route").asString()))
        .containsExactly(
            "investigate",
            "run_playbook",
            "page_on_call",
            "manual_review",
            "tell_operator",
            "manual_review",
            "manual_review");
    assertThat(decisions).contains("answered 403").doesNotContain("admin", "API key id");
  }

  @Test
  void thePythonSdkGetsEachToolsFormAndFindsItTrueToItsSchema() throws IOException {
    assertThat(
            run(
                    key,
                    """
        import asyncio, json, os, sys
        from mcp import ClientSession, StdioServerParameters
        from mcp.client.stdio import stdio_client

        async def main():
            names = ["ELASTICSEARCH_URL", "ELASTICSEARCH_API_KEY"]
            server = StdioServerParameters(command=sys.argv[1], args=["stdio"], env={name: os.environ[name] for name in names})
            async with stdio_client(server) as streams, ClientSession(*streams) as session:
                await session.initialize()
                trace = {"trace_id": "abc-123", "index": "platform-loans-*", "time_range": {"from": "-30m", "to": "now"}}
                print((await session.call_tool("get_trace_context", trace)).content[0].text)
                print(json.loads((await session.call_tool("search_logs", trace)).content[0].text)[0]["region"])
                error = {"error_type": "card declined", "index": "platform-*", "window": "24h"}
                print(json.loads((await session.call_tool("get_error_frequency", error)).content[0].text)["count"])
                print((await session.call_tool("elasticsearch_search", {"query": "ledger"})).structuredContent["total"])
                prompt = await session.get_prompt("triage_dead_letter", {"trace_id": "abc-123"})
                print('{"trace_id":"abc-123"}' in prompt.messages[0].content.text)

        asyncio.run(main())
        """,
                    Programs.path("conda/bin/python"),
                    "-",
                    LAUNCHER)
                .lines())
        .containsExactly(
            "[" + ago(60) + "] [ERROR] [loans] Failed to process payment: timeout",
            "eu",
            "2",
            "51",
            "True");
  }

  @Test
  void aRefusedKeyIsReadableThroughTheLangChainAdapter() throws IOException {
    assertThat(
            run(
                Base64.getEncoder().encodeToString("expired:key".getBytes(UTF_8)),
                """
        import { MultiServerMCPClient } from "@langchain/mcp-adapters";
        const client = new MultiServerMCPClient({
          mcpServers: { dlq: { transport: "stdio", command: process.argv[2], args: ["stdio"], env: { ...process.env } } },
        });
        const triage = (await client.getTools()).find((tool) => tool.name.endsWith("triage_dead_letter"));
        console.log(await triage.invoke({ trace_id: "abc-123" }).then(JSON.stringify, (error) => error.message));
        await client.close();
        """,
                Programs.path("conda/bin/node"),
                "--input-type=module",
                "-",
                LAUNCHER))
        .contains("[permission_denied]", "401");
  }

  @Test
  void theExampleEnvironmentFileWorksOnceFilledIn() throws IOException {
    Product product = new Product();
    Path file =
        Files.writeString(
            product.home().resolve(".env"),
            Files.readString(Path.of("../.env.example"))
                .replace("https://es.example.com:9200", server.url())
                .replace("API_KEY=", "API_KEY=" + key));
    assertThat(
            product
                .run(
                    "call",
                    "triage_dead_letter",
                    "trace_id=storm0",
                    "--env-file",
                    file.toString(),
                    "--output",
                    "json")
                .out())
        .contains("\"storm\"");
  }
}
