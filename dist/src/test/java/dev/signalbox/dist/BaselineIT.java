package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/**
 * A plugin that was compiled against the frozen API alone, on today's host and with today's
 * plugins.
 */
class BaselineIT {
  private static final String SOURCE =
      """
      package fixture;
      import dev.signalbox.api.*;
      import java.time.*;
      import java.util.*;
      import java.util.function.*;
      public final class Fixture implements SignalPlugin {
        record Settings(@Default("7") @Range(max = 9) int level) {}
        record Arguments(@Doc("A name") String name, @Default("90s") Duration every) {}
        record Result(String said, @Sparse int rowsOmitted) {}
        record Old(int level) implements Metrics, Alerts, Logs {
          public List<Query> queries() { return List.of(new Query("level", "level", "m")); }
          public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
            sink.accept(Series.of(Map.of(), new long[] {window.end().toEpochMilli()}, new double[] {level}));
            return Coverage.COMPLETE;
          }
          public Found<List<Alert>> active() { return Found.whole(List.of(new Alert(Map.of("alertname", "High"), Map.of(), State.FIRING, Instant.EPOCH))); }
          public Found<List<Line>> trace(String id, Window window, int limit) { return Found.whole(List.of()); }
          public Found<List<Line>> sample(Filter filter, int limit) { return errors(filter, limit); }
          public Found<List<Line>> errors(Filter filter, int limit) { return Found.whole(List.of(new Line(filter.window().end(), "ERROR", "dam", "overflow", Map.of()))); }
          public Found<Long> count(Filter filter) { return Found.whole(1L); }
        }
        public void register(Registry registry) {
          registry.sourceType("old", Old.class, Settings.class, (context, settings) -> new Old(settings.level()));
          registry.tool(Tool.reading("old_tool", "Says something.").on(Old.class, Arguments.class, Result.class,
              (old, arguments) -> Answer.of(new Result(arguments.name() + " " + Durations.format(arguments.every()), 0))));
        }
      }""";

  @Test
  void keepsLoadingAndAnswering() throws IOException {
    Path classes = Programs.scratch("baseline");
    Path source = Files.writeString(classes.resolve("Fixture.java"), SOURCE);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "--release",
                    "17",
                    "-cp",
                    "../plugin-api/baseline/signalbox-plugin-api-1.0.0.jar",
                    "-d",
                    classes.toString(),
                    source.toString()))
        .isZero();
    FixtureJar jar = FixtureJar.of("old", "").attribute("Plugin-Requires", "^1.0.0");
    for (File compiled : classes.resolve("fixture").toFile().listFiles()) {
      jar.entry("fixture/" + compiled.getName(), Files.readAllBytes(compiled.toPath()));
    }
    try (McpClient client =
        new Product()
            .settings("sources: [{name: dam, type: old}]")
            .stdio("--plugins", jar.writeTo(Programs.scratch("plugins")).toString())) {
      assertThat(client.call("old_tool", "name", "hello").text())
          .isEqualTo("{\"said\":\"hello 1m30s\"}");
      assertThat(client.call("query_metrics").structure().at("/series/0/points/0/value").asInt())
          .isEqualTo(7);
      assertThat(client.call("get_active_alerts").structure().path("scraped_alerts_total").asInt())
          .isOne();
      assertThat(client.call("log_patterns").structure().at("/patterns/0/template").asString())
          .isEqualTo("overflow");
    }
  }
}
