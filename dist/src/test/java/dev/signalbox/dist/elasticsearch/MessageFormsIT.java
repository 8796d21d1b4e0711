package dev.signalbox.dist.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.elasticsearch.Events.Event;
import dev.signalbox.dist.elasticsearch.Events.Layout;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Triage narrows by the server's words and decides by its own, so the two must agree on messages as
 * programs write them.
 */
@Tag(Programs.EXTERNAL)
class MessageFormsIT {
  private static final List<String> FORMS =
      List.of(
          "GET https://bank.example.com/v2/accounts/#/balance?ref=# returned status 502",
          "order_id=# user=u# outcome=declined reason=\"insufficient funds\"",
          "{\"level\":\"error\",\"msg\":\"cannot reserve stock for sku #\",\"took_ms\":#}",
          "\u001b[31mERROR\u001b[0m \u001b[1mcould\u001b[0m not renew lease #",
          "2026-01-01 12:00:00,123 ERROR [worker-#] c.a.Billing - Invoice # has no customer",
          "Login to postgres://app:pw#@db/main was rejected, password=secret#",
          "Traceback (most recent call last):\r\n  File \"pay.py\", line #, in run\r\n    charge()\r\nKeyError: 'amount'",
          "订单 # 支付失败",
          "dial tcp 10.0.0.7:#: i/o timeout (a+b)* [retry] ~ @ & <x>",
          "Column\t\"total\"  of row #   isn't numeric");

  @BeforeAll
  static void store() {
    List<Event> events = new ArrayList<>();
    for (int form = 0; form < FORMS.size(); form++) {
      for (int i = 0; i < 3; i++) {
        events.add(
            Events.error(
                60 + i,
                FORMS.get(form).replace("#", String.valueOf(7014 + i * 131)),
                form + "/" + i));
      }
    }
    RealElasticsearch.both()
        .forEach(
            server ->
                List.of(Layout.DYNAMIC, Layout.KEYWORD)
                    .forEach(layout -> layout.store(server, "forms", events)));
  }

  @ParameterizedTest
  @MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
  void threeOccurrencesCountAsThree(Engine engine) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (String index : List.of("forms-dynamic", "forms-keyword")) {
      for (int form = 0; form < FORMS.size(); form++) {
        JsonNode verdict =
            engine.call("triage_dead_letter", "index", index, "trace_id", form + "/0").structure();
        counts.put(
            index + " " + form + " " + verdict.path("error_type"),
            verdict.path("count_24h").asInt());
        assertThat(verdict.toString()).doesNotContain("pw7014", "secret7014", "\\u001");
      }
    }
    assertThat(counts.entrySet()).filteredOn(count -> count.getValue() != 3).isEmpty();
  }
}
