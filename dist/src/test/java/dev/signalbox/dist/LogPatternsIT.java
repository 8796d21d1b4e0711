package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag(Programs.EXTERNAL)
class LogPatternsIT {
  @Test
  void neitherNoiseNorAStormOfErrorsHidesARareErrorInElasticsearch() {
    RealElasticsearch server = RealElasticsearch.elasticsearch();
    Instant start = Instant.now().minusSeconds(3000);
    server.load(
        "patterns",
        IntStream.range(0, 24_000)
            .mapToObj(
                i ->
                    Map.of(
                        "@timestamp",
                        start.plusMillis(i * 100L).toString(),
                        "service",
                        "cart",
                        "level",
                        i == 7 ? "FATAL" : i % 2 == 0 || i % 1000 == 9 ? "ERROR" : "INFO",
                        "message",
                        i == 7
                            ? "out of memory"
                            : i % 1000 == 9
                                ? "disk full"
                                : i % 2 == 0 ? "no such cart " + i : "served order " + i)));
    try (McpClient client =
        new Product().settings("sources:\n  - " + server.source("logs", "patterns")).stdio()) {
      JsonNode answer = client.call("log_patterns").structure();
      assertThat(
              answer
                  .get("patterns")
                  .valueStream()
                  .map(pattern -> pattern.get("template").asString()))
          .containsExactly("out of memory", "no such cart <*>", "disk full", "served order <*>");
      assertThat(answer.at("/patterns/2/count").asInt()).isEqualTo(24);
      assertThat(Instant.parse(answer.at("/patterns/3/first_seen").asString()))
          .isBefore(start.plusSeconds(60));
      assertThat(Instant.parse(answer.at("/patterns/3/last_seen").asString()))
          .isAfter(start.plusSeconds(2340));
      assertThat(answer.get("notes").toString()).contains("from a sample", "of 24000 lines");
    }
  }
}
