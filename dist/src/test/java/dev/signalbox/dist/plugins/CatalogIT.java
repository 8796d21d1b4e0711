package dev.signalbox.dist.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Product;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The whole catalog. Each plugin's module keeps the golden listing of its own tools. */
class CatalogIT {
  private static JsonNode tools;

  @BeforeAll
  static void list() {
    try (HttpClient client = new Product().serve()) {
      tools = client.tools();
    }
  }

  @Test
  void itHasTheseTools() {
    assertThat(tools.valueStream().map(tool -> tool.path("name").asString()))
        .containsExactlyInAnyOrder(
            """
        prometheus_query prometheus_query_range prometheus_series prometheus_search_metrics
        prometheus_label_values query_prometheus prometheus_targets
        query_loki loki_query_metrics loki_label_values
        search_logs get_error_frequency get_trace_context triage_dead_letter
        elasticsearch_search elasticsearch_fields
        tempo_search_traces tempo_get_trace tempo_tag_values
        list_sources get_active_alerts query_metrics get_alert_history log_patterns what_changed
        get_source_health get_latest_digest list_reports trigger_digest"""
                .split("\\s+"));
  }

  @Test
  void whatAModelReadsIsUnder28Kilobytes() {
    int bytes =
        tools
            .valueStream()
            .mapToInt(
                tool ->
                    (tool.path("name").asString()
                            + tool.path("description").asString()
                            + tool.path("inputSchema"))
                        .getBytes(UTF_8)
                        .length)
            .sum();
    assertThat(bytes).isLessThan(28_000);
  }

  @Test
  void everyInputSchemaIsPortable() {
    tools.forEach(tool -> portable(tool.path("name").asString(), tool.path("inputSchema")));
  }

  private static void portable(String path, JsonNode schema) {
    assertThat(schema.propertyNames())
        .as(path)
        .isSubsetOf(
            "type",
            "description",
            "properties",
            "required",
            "items",
            "enum",
            "default",
            "minimum",
            "maximum");
    assertThat(schema.path("type").isString()).as(path).isTrue();
    switch (schema.path("type").asString()) {
      case "object" ->
          schema
              .required("properties")
              .forEachEntry((key, property) -> portable(path + "." + key, property));
      case "array" -> portable(path + "[]", schema.required("items"));
      default ->
          assertThat(schema.path("type").asString())
              .as(path)
              .isIn("string", "integer", "number", "boolean");
    }
  }
}
