package dev.signalbox.sample;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Logs;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.AlertsContract;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.GoldenListing;
import dev.signalbox.testkit.LogsContract;
import dev.signalbox.testkit.MetricsContract;
import dev.signalbox.testkit.TestHost;
import java.util.Map;

class SampleContractTest implements GoldenListing, MetricsContract, LogsContract, AlertsContract {
  @Override
  public SignalPlugin plugin() {
    return new SamplePlugin();
  }

  @Override
  public TestHost.Builder hostAt(String url) {
    return TestHost.with(plugin()).options("--demo");
  }

  @Override
  public String backend() {
    return "";
  }

  @Override
  public Map<String, FakeUpstream> faultyBackends() {
    return Map.of();
  }

  @Override
  public String expression() {
    return "error_ratio";
  }

  @Override
  public String traceId() {
    return requireNonNull(
        read(Logs.class, logs -> logs.sample(filter(), 1))
            .value()
            .getFirst()
            .labels()
            .get("trace_id"));
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }
}
