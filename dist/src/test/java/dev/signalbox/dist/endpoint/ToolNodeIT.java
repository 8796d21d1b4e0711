package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.harness.Product.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * LangGraph's ToolNode, with the tools that {@code @langchain/mcp-adapters} makes of the catalog.
 */
@Tag(Programs.EXTERNAL)
class ToolNodeIT {
  private static final String SCRIPT =
      """
      import { MultiServerMCPClient } from "@langchain/mcp-adapters";
      import { ToolNode } from "@langchain/langgraph/prebuilt";
      import { AIMessage } from "@langchain/core/messages";

      const seen = {};
      for (const [transport, signalbox] of Object.entries(JSON.parse(process.argv[1]))) {
        const client = new MultiServerMCPClient({ mcpServers: { signalbox } });
        const tools = await client.getTools();
        const call = (name, args) => ({ id: JSON.stringify(args), name: tools.find((tool) => tool.name.endsWith(name)).name, args });
        const { messages } = await new ToolNode(tools).invoke({ messages: [new AIMessage({ content: "", tool_calls: [
          call("prometheus_query", { query: "up", source: "shop" }),
          call("list_sources", {}),
          call("prometheus_query", { query: "up", source: "broken" }),
        ] })] });
        seen[transport] = messages.map((message) => ({ status: message.status, content: JSON.stringify(message.content) }));
        await client.close();
      }
      console.log(JSON.stringify(seen));
      """;

  @Test
  void runsTextStructuredAndFailingCallsOnBothTransports() throws IOException {
    try (Backend backend = new Backend()) {
      Product product =
          new Product().settings("sources:\n" + backend.source("shop") + backend.source("broken"));
      try (HttpClient server = product.serve()) {
        String connections =
            McpClient.JSON.writeValueAsString(
                Map.of(
                    "stdio",
                        Map.of(
                            "transport",
                            "stdio",
                            "command",
                            Product.HOME + "/bin/signalbox",
                            "args",
                            List.of("stdio", "--config", product.settingsFile().toString())),
                    "http",
                        Map.of(
                            "transport",
                            "http",
                            "url",
                            server.url() + "/mcp",
                            "headers",
                            Map.of("Authorization", "Bearer " + TOKEN))));
        Child.Exit ran =
            new Child(
                    new ProcessBuilder(
                            Programs.path("conda/bin/node"),
                            "--input-type=module",
                            "-e",
                            SCRIPT,
                            connections)
                        .directory(new File(Programs.path("npm"))),
                    false)
                .exit();
        assertThat(ran.status()).as(ran.err()).isZero();
        for (String transport : List.of("stdio", "http")) {
          JsonNode messages = ran.json().path(transport);
          assertThat(messages.valueStream().map(message -> message.path("status").asString()))
              .containsExactly("success", "success", "error");
          assertThat(messages.at("/0/content").asString()).contains("shop", "42");
          assertThat(messages.at("/1/content").asString()).contains("shop", "broken", "prometheus");
          assertThat(messages.at("/2/content").asString()).contains("[server_error]");
        }
      }
    }
  }
}
