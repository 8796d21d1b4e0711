package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.plugins.Served.await;
import static dev.signalbox.dist.plugins.Served.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LiveSettingsIT {
  private static final String MAIN =
      """
      api:
        tokens: [{name: agent, token: %s}]
      sources:
        - {name: main, type: web, url: '%s'}
      """;

  @Test
  void sourcesFreezeWhileTheirFilesAreBrokenAndTokensStillRotate() throws Exception {
    Path folder = Programs.scratch("plugins");
    write(
        folder.resolve("web.yaml"),
        "plugin: web\nversion: 1\ntools: [{name: ping, description: D, get: /ping}]");
    try (Backend main = new Backend(_ -> "1");
        Backend team = new Backend(_ -> "2")) {
      Product product =
          new Product().settings(MAIN.formatted("first-token-0123456789", main.url()));
      Path dropIn = product.settingsFile().resolveSibling("sources.d/team.yaml");
      String good = "{name: team, type: web, url: '" + team.url() + "'}";
      write(dropIn, "name: [");
      assertThat(product.run("call", "list_sources", "--plugins", folder.toString()).status())
          .isEqualTo(2);
      try (Served served = Served.start(product, folder)) {
        HttpClient client = served.client();
        assertThat(sources(client)).isEqualTo("[main] frozen");
        assertThat(client.child().err()).contains("frozen", "team.yaml:1");
        assertThat(client.call("ping").structure().path("result").asInt()).isEqualTo(1);

        write(dropIn, good);
        awaitSources(client, "[main, team]");
        assertThat(client.call("ping", "source", "team").text()).isEqualTo("{\"result\":2}");

        write(dropIn, good.replace("url", "ulr"));
        awaitSources(client, "[main, team] frozen");
        product.settings(MAIN.formatted("second-token-0123456789", main.url()));
        await("the new token", () -> admits(client, "second"));
        assertThat(admits(client, "first")).isFalse();
        assertThat(sources(client)).isEqualTo("[main, team] frozen");

        write(dropIn, good);
        awaitSources(client, "[main, team]");
        for (Map.Entry<String, String> slip :
            Map.of("tokens:", "tokns:", "api:", "apii:").entrySet()) {
          product.settings(
              MAIN.formatted("third-token-0123456789", main.url())
                  .replace(slip.getKey(), slip.getValue()));
          served.awaitLog(slip.getValue().replace(":", " is not a known setting"));
          assertThat(admits(client, "second")).isTrue();
        }
        Files.delete(product.settingsFile());
        served.awaitLog("signalbox.yaml: there is no such file");
        assertThat(sources(client)).isEqualTo("[main, team] frozen");
        assertThat(admits(client, "second")).isTrue();

        product.settings(
            MAIN.formatted("second-token-0123456789", main.url())
                + "tools: {exclude: [query_metrics]}");
        write(dropIn, good.replace("}", ", auth: {bearer_file: secret}}"));
        served.awaitLog("missing or out of reach");
        write(dropIn.resolveSibling("secret"), "a-bearer-token");
        awaitSources(client, "[main, team]");
        assertThat(served.tools()).doesNotContain("query_metrics");
        await("the replaced source's connection to close", () -> team.open.get() == 0);

        Files.delete(dropIn);
        awaitSources(client, "[main]");
        assertThat(client.call("ping").text()).isEqualTo("{\"result\":1}");
        assertThat(main.accepted).hasValue(1);
      }
    }
  }

  private static boolean admits(HttpClient client, String token) {
    return client
            .as(token + "-token-0123456789")
            .send("POST", "/mcp", McpClient.message(1, "tools/list", Map.of()))
            .statusCode()
        == 200;
  }

  private static String sources(HttpClient client) {
    var answer = client.call("list_sources").structure();
    return answer.path("sources").findValuesAsString("name")
        + (answer.has("sources_frozen") ? " frozen" : "");
  }

  private static void awaitSources(HttpClient client, String expected) {
    await("the sources " + expected, () -> sources(client).equals(expected));
  }
}
