package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoIT {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theSyntheticIncidentIsReadThroughCapabilities(boolean stdio) {
    try (McpClient client = stdio ? new Product().stdio("--demo") : new Product().serve("--demo")) {
      assertThat(client.call("list_sources").structure().at("/sources/0/capabilities").toString())
          .isEqualTo("[\"metrics\",\"logs\",\"alerts\"]");
      McpClient.Called alerts = client.call("get_active_alerts");
      assertThat(alerts.structure().at("/sources/0/groups/0/correlation_key").asString())
          .isEqualTo("service=payments");
      assertThat(alerts.text()).contains("synthetic");
      McpClient.Called errors = client.call("query_metrics", "query", "error_ratio");
      assertThat(errors.structure().at("/series_total").asInt()).isEqualTo(12);
      assertThat(errors.structure().at("/series/0/labels/service").asString())
          .isEqualTo("payments");
    }
  }

  @Test
  void whatChangedNamesTheCauseAheadOfItsVictims() {
    try (McpClient client = new Product().stdio("--demo")) {
      McpClient.Called found = client.call("what_changed");
      assertThat(found.structure().path("suspects").findValuesAsString("name"))
          .containsExactly("payments", "checkout", "frontend");
      assertThat(found.structure().at("/suspects/0").findValuesAsString("kind"))
          .contains("metric", "log", "alert");
      assertThat(
              client
                  .call("what_changed", "end", "now-2h30m")
                  .structure()
                  .path("changed")
                  .toString())
          .isEqualTo("false");
      assertThat(
              client
                  .request(
                      "prompts/get",
                      Map.of(
                          "name",
                          "investigate_alert",
                          "arguments",
                          Map.of("alert", "Slow\nRequests")))
                  .at("/result/messages/0/content/text")
                  .asString())
          .contains("\"Slow\\nRequests\"", "what_changed");
    }
  }
}
