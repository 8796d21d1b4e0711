package dev.signalbox.dist.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.RealPrometheus;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.Random;

/**
 * The size, time and memory of what_changed: {@code dist/bench ChangeScale [METRICSxSERVICES ...]}.
 * Each service has one series of each metric, so that Prometheus can aggregate nothing away.
 */
public final class ChangeScale {
  private static final Instant END = Instant.parse("2025-03-01T02:00:00Z");
  private static final int SCRAPE = 60;
  private static final int CALLS = 3;

  private ChangeScale() {}

  public static void main(String[] arguments) {
    System.out.println(
        "| Series | Metric names | Examined | First suspect right | Answer, bytes | First call, s | Best of the next two, s | Peak memory, MB |\n|---|---|---|---|---|---|---|---|");
    for (String size : arguments.length == 0 ? new String[] {"100x20", "1000x20"} : arguments) {
      measure(Integer.parseInt(size.split("x")[0]), Integer.parseInt(size.split("x")[1]));
    }
  }

  private static void measure(int metrics, int services) {
    try (RealPrometheus prometheus = RealPrometheus.start(out -> write(metrics, services, out));
        McpClient client = new Product().variable("PROMETHEUS_URL", prometheus.url()).stdio()) {
      double[] seconds = new double[CALLS];
      McpClient.Called answer = null;
      for (int i = 0; i < CALLS; i++) {
        long start = System.nanoTime();
        answer = client.call("what_changed", "end", END.toString());
        seconds[i] = (System.nanoTime() - start) / 1e9;
      }
      System.out.printf(
          "| %d | %d | %d | %s | %d | %.2f | %.2f | %d |%n",
          metrics * services,
          metrics,
          answer.structure().path("series_examined").asInt(0),
          answer.structure().at("/suspects/0/name").asString("").equals("service-0") ? "yes" : "no",
          answer.text().getBytes(UTF_8).length,
          seconds[0],
          Math.min(seconds[1], seconds[2]),
          client.child().peakMegabytes());
    }
  }

  /**
   * Half are counters and half gauges. In the last 20 minutes a tenth of the first service's are
   * ten times as high.
   */
  private static void write(int metrics, int services, Writer out) throws IOException {
    Random random = new Random(1);
    for (int metric = 0; metric < metrics; metric++) {
      boolean counter = metric % 2 == 0;
      for (int service = 0; service < services; service++) {
        String series =
            "part"
                + metric
                + (counter ? "_requests_total" : "_queue_length")
                + "{service=\"service-"
                + service
                + "\"} ";
        double level = random.nextDouble(100, 10_000);
        long total = 0;
        for (int ago = 7500; ago >= 0; ago -= SCRAPE) {
          long value =
              Math.round(
                  level
                      * random.nextGaussian(1, 0.05)
                      * (service == 0 && metric % 10 == 1 && ago < 1200 ? 10 : 1));
          total += value;
          out.write(series + (counter ? total : value) + " " + (END.getEpochSecond() - ago) + "\n");
        }
      }
    }
  }
}
