package dev.signalbox.dist.elasticsearch;

import static dev.signalbox.dist.elasticsearch.Events.error;
import static dev.signalbox.dist.elasticsearch.Events.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.elasticsearch.Events.Layout;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Callers read what the source and its key allow, and their values stay values. */
@Tag(Programs.EXTERNAL)
@ParameterizedClass
@MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
record ConfinementIT(Engine engine) {
  @BeforeAll
  static void store() {
    for (RealElasticsearch server : RealElasticsearch.both()) {
      for (String index : List.of("team-loans", "team-secret", "payroll")) {
        server.load(index, Stream.of(error(60, "Line of " + index, "shared").flat()));
      }
      Layout.STREAM.store(server, "team", List.of(error(60, "Line of team-secret", "shared")));
      Layout.KEYWORD.store(
          server,
          "literal",
          List.of(error(60, "Total is 5 (net)", "a*"), error(60, "Total is 6", "ab")));
    }
  }

  @Test
  void aSourceWithAnIndexShowsNothingOutsideIt() {
    try (McpClient client =
        new Product()
            .settings(
                "sources:\n  - "
                    + engine
                        .server()
                        .source("team", "team-*,-team-secret*,-team-stream*,-team-gone*"))
            .stdio()) {
      for (String index : List.of("team-*", "team-*s*", "team-absent,team-*", "team-*,-team-x*")) {
        assertThat(
                client
                    .call(
                        "get_trace_context",
                        "index",
                        index,
                        "trace_id",
                        "shared",
                        "time_range",
                        last("1h"))
                    .text())
            .contains("Line of team-loans")
            .doesNotContain("Line of team-secret", "payroll");
      }
      for (String index : List.of("payroll", "*", "team-loans,payroll", "team-secret")) {
        assertThat(client.call("elasticsearch_search", "index", index, "query", "*").text())
            .startsWith("[permission_denied]");
      }
      assertThat(
              client
                  .call("elasticsearch_search", "query", "_index:payroll OR _index:team-secret")
                  .structure()
                  .path("total")
                  .asInt(-1))
          .isZero();
      assertThat(client.call("elasticsearch_fields").text()).contains("Indices (1): team-loans");
      assertThat(client.call("elasticsearch_fields", "index", "team-secre").text())
          .contains("No index matches")
          .doesNotContain("team-secret");
    }
  }

  @Test
  void patternCharactersInAValueAreText() {
    assertThat(
            engine
                .call(
                    "search_logs",
                    "index",
                    "literal-keyword",
                    "trace_id",
                    "a*",
                    "time_range",
                    last("1h"))
                .structure()
                .path("total")
                .asInt())
        .isEqualTo(1);
    Map.of("is 5 (net", 1, "Total .* 6", 0, "Total OR nothing", 0, "is [5-6]", 0)
        .forEach(
            (error, count) ->
                assertThat(
                        engine
                            .call(
                                "get_error_frequency",
                                "index",
                                "literal-keyword",
                                "error_type",
                                error,
                                "window",
                                "1h")
                            .structure()
                            .path("count")
                            .asInt())
                    .as(error)
                    .isEqualTo(count));
  }
}
