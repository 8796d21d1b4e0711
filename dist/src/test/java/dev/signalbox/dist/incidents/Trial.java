package dev.signalbox.dist.incidents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.dist.harness.RealPrometheus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/**
 * Stories loaded into real Prometheus and Elasticsearch, and the packaged product that reads them.
 */
public record Trial(RealPrometheus prometheus, Product product) implements AutoCloseable {
  /** The answers for a story's quiet hour and for the hour of its incident. */
  public record Verdict(Story story, McpClient.Called quiet, McpClient.Called incident) {
    public static Verdict of(Story story, McpClient client) {
      return new Verdict(story, ask(story, client, 2), ask(story, client, 3));
    }

    private static McpClient.Called ask(Story story, McpClient client, int hours) {
      return client.call("what_changed", "end", story.time(hours * Story.HOUR).toString());
    }

    public boolean staysQuiet() {
      return quiet.structure().path("changed").toString().equals("false");
    }

    public boolean namesTheCulprit() {
      return first().path("name").asString("").equals(story.culprit().name());
    }

    public boolean timesIt() {
      return namesTheCulprit()
          && Duration.between(
                      story.time(story.onset()), Instant.parse(first().path("onset").asString()))
                  .abs()
                  .toSeconds()
              <= 120;
    }

    public int bytes() {
      return Math.max(quiet.text().getBytes(UTF_8).length, incident.text().getBytes(UTF_8).length);
    }

    private JsonNode first() {
      return incident.structure().at("/suspects/0");
    }
  }

  public static Trial load(List<Story> stories) {
    String index = "incidents-" + stories.getFirst().seed();
    CompletableFuture<RealElasticsearch> logs =
        CompletableFuture.supplyAsync(
            () -> {
              RealElasticsearch server = RealElasticsearch.elasticsearch();
              server.load(index, stories.stream().flatMap(LogLines::of));
              return server;
            });
    RealPrometheus prometheus =
        RealPrometheus.start(
            out -> {
              for (Story story : stories) {
                Scrapes.write(story, out);
              }
            });
    return new Trial(
        prometheus,
        new Product()
            .settings(
                "sources:\n  - {name: metrics, type: prometheus, url: '"
                    + prometheus.url()
                    + "'}\n  - "
                    + logs.join().source("logs", index)
                    + "\n"));
  }

  @Override
  public void close() {
    prometheus.close();
  }
}
