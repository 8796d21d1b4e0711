package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealPrometheus;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag(Programs.EXTERNAL)
class WhyEmptyIT {
  private static final long END = Instant.now().getEpochSecond() / 60 * 60 - 60;
  private static RealPrometheus prometheus;
  private static McpClient client;

  @BeforeAll
  static void start() {
    prometheus =
        RealPrometheus.start(
            out -> {
              for (String series :
                  List.of(
                      "errors_total{service=\"payments\",code=\"500\"}",
                      "requests_total{service=\"payments\"}")) {
                for (int i = 0; i <= 120; i++) {
                  out.write(
                      series
                          + " "
                          + i * (series.startsWith("errors") ? 1 : 50)
                          + " "
                          + (END - 7200 + 60 * i)
                          + "\n");
                }
              }
            });
    client = new Product().variable("PROMETHEUS_URL", prometheus.url()).stdio();
  }

  @AfterAll
  static void stop() {
    client.close();
    prometheus.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '\'',
      value = {
        "sum(rate(reqests_total[5m])) > 1;No such metric;Nearest: \"requests_total\"",
        "requests_total{service=\"paymnts\"};removes everything;Nearest: \"payments\"",
        "requests_total{service=~\"pay\"};removes everything;whole value",
        "requests_total{servce=\"payments\"};No such label;Nearest: \"service\"",
        "sum(rate(errors_total[5m])) / sum(rate(requests_total[5m])) > 100;condition is not met;is 0.02",
        "errors_total / requests_total > 100;pairs no series;code=\"500\"",
        "errors_total > on (service) requests_total;condition is not met;on (service)",
        "requests_total offset 1d;Not in this window;first data after",
        "max_over_time(requests_total[10m:1m] offset 5h);Not in this window;first data after",
        "absent(requests_total);The data is there;only when its argument has none",
        "requests_total unless on (service) errors_total;`unless` removes it;has a match",
        "requests_total < 0 or nosuch # errors_total;condition is not met;No such metric",
        "rate(requests_total[30s]);rate() makes nothing;two samples"
      })
  void eachCauseGetsItsOwnExplanation(String query, String cause, String detail) {
    String instant = explained(detail, "prometheus_query", "query", query, "time", END);
    assertThat(instant).contains(cause);
    assertThat(instant.contains("condition is not met"))
        .isEqualTo(cause.equals("condition is not met"));
    assertThat(
            explained(
                detail,
                "prometheus_query_range",
                "query",
                query,
                "start",
                END - 600,
                "end",
                END,
                "step",
                "1m"))
        .contains(cause);
  }

  @Test
  void aWindowBeforeTheDataSaysWhenItStartsAndTheTimeNow() {
    assertThat(
            explained(
                "first data after that is from about " + Instant.ofEpochSecond(END - 7200),
                "prometheus_query_range",
                "query",
                "requests_total",
                "start",
                END - 14_400,
                "end",
                END - 10_800))
        .contains("Not in this window", "The time now is");
  }

  @Test
  void theOtherToolsExplainToo() {
    assertThat(explained("Nearest", "query_prometheus", "query", "reqests_total"))
        .contains("No such metric");
    assertThat(explained("Nearest", "prometheus_series", "match", "reqests_total"))
        .contains("No such metric");
    assertThat(explained("Nearest", "prometheus_label_values", "label", "servce"))
        .contains("No such label");
  }

  /** An explanation has two seconds, which a busy machine may miss. */
  private static String explained(String detail, String tool, Object... arguments) {
    String text = "";
    for (int tries = 0; tries < 10 && !text.contains(detail); tries++) {
      text = client.call(tool, arguments).text();
    }
    assertThat(text).contains(detail);
    return text;
  }
}
