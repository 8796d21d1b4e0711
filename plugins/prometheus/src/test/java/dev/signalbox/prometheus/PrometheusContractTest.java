package dev.signalbox.prometheus;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.AlertsContract;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.GoldenListing;
import dev.signalbox.testkit.MetricsContract;
import dev.signalbox.testkit.TestHost;

class PrometheusContractTest implements GoldenListing, MetricsContract, AlertsContract {
  @Override
  public SignalPlugin plugin() {
    return new PrometheusPlugin();
  }

  @Override
  public TestHost.Builder hostAt(String url) {
    return TestHost.with(plugin()).source("prometheus", url);
  }

  @Override
  public String backend() {
    return new FakeUpstream()
        .answer(
            "/api/v1/alerts",
            """
            {"status": "success", "data": {"alerts": [
              {"labels": {"alertname": "Down"}, "state": "firing", "activeAt": "2026-01-01T11:30:00Z"}]}}""")
        .answer(
            "/api/v1/query_range",
            """
            {"status": "success", "data": {"resultType": "matrix", "result": [
              {"metric": {"alertname": "Down"}, "values": [[1767267000, "1"], [1767267060, "1"]]}]}}""")
        .url();
  }

  @Override
  public String expression() {
    return "ALERTS";
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }
}
