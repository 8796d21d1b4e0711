package dev.signalbox.dist.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.RealElasticsearch;
import java.util.List;

/** One real server, and the packaged product on stdio with a key that can only read. */
record Engine(RealElasticsearch server, McpClient client) {
  private static List<Engine> both;

  static synchronized List<Engine> both() {
    if (both == null) {
      both =
          RealElasticsearch.both().stream()
              .map(server -> new Engine(server, server.connect(new Product()).stdio()))
              .toList();
    }
    return both;
  }

  /** Calls a tool that must not fail. */
  McpClient.Called call(String tool, Object... arguments) {
    McpClient.Called called = client.call(tool, arguments);
    assertThat(called.isError()).as(called.text()).isFalse();
    return called;
  }

  @Override
  public String toString() {
    return server.toString();
  }
}
