package dev.signalbox.loki;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Window;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.GoldenListing;
import dev.signalbox.testkit.MetricsContract;
import dev.signalbox.testkit.TestHost;
import java.time.Duration;

class LokiContractTest implements GoldenListing, MetricsContract {
  @Override
  public SignalPlugin plugin() {
    return new LokiPlugin();
  }

  @Override
  public TestHost.Builder hostAt(String url) {
    return TestHost.with(plugin()).source("loki", url);
  }

  @Override
  public String backend() {
    return new FakeUpstream().replay("recorded/query_range_matrix.json").url();
  }

  @Override
  public Window window() {
    return Window.ending(RecordedAnswersTest.END, Duration.ofMinutes(9));
  }

  @Override
  public String expression() {
    return "sum by (app) (count_over_time({env=\"prod\"}[1m]))";
  }
}
