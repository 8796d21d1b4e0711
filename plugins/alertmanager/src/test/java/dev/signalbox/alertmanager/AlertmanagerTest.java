package dev.signalbox.alertmanager;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.AlertsContract;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.GoldenListing;
import dev.signalbox.testkit.TestHost;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlertmanagerTest implements GoldenListing, AlertsContract {
  @Override
  public SignalPlugin plugin() {
    return new AlertmanagerPlugin();
  }

  @Override
  public TestHost.Builder hostAt(String url) {
    return TestHost.with(plugin()).source("alertmanager", url);
  }

  @Override
  public String backend() {
    return started("0.33", Instant.EPOCH);
  }

  private static String started(String version, Instant time) {
    return new FakeUpstream()
        .replay("alerts-" + version + ".json")
        .answer(
            "/api/v2/status",
            "{\"uptime\":\"" + time + "\",\"versionInfo\":{\"version\":\"" + version + "\"}}")
        .url();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.25", "0.33"})
  void tellsWhatIsHeldBack(String version) {
    try (TestHost host = hostAt(started(version, Instant.EPOCH)).start()) {
      assertThat(host.use(Alerts.class, Alerts::active).value())
          .filteredOn(alert -> alert.labels().get("alertname").equals("NodeUp"))
          .extracting(Alerts.Alert::state)
          .contains(Alerts.State.INHIBITED);
    }
  }

  @Test
  void aFreshStartIsNotAWholeReading() {
    try (TestHost host = hostAt(started("0.33", Instant.now())).start()) {
      assertThat(host.use(Alerts.class, Alerts::active).coverage().gaps())
          .containsExactly(Coverage.Gap.PARTIAL);
    }
  }
}
