package dev.signalbox.dist.harness;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;

/**
 * A made-up fleet: 20 services of 5 pods with 20 series each, sampled every 30 s for 6 h. Payments
 * fails 35% of its requests for 3 minutes, recommendations always fails 3%, and a search pod
 * restarts. Each pod's gauges also hold one more story: a dip, a level shift and a service that
 * stops.
 *
 * @param copies how many times as many pods there are
 */
public record Fleet(Instant end, int copies) implements RealPrometheus.Backfill {
  public static final String ERROR_RATIO =
      "sum by (service) (rate(http_requests_total{code=~\"5..\"}[2m])) / sum by (service) (rate(http_requests_total[2m]))";

  private static final List<String> SERVICES =
      List.of(
          "auth cart catalog checkout email frontend gateway geo inventory ledger media notifications orders payments pricing recommendations reviews search shipping users"
              .split(" "));
  private static final List<String> CODES = List.of("200", "400", "404", "500", "503");
  private static final int BUCKETS = 11;

  public static Fleet endingNow(int copies) {
    return new Fleet(Instant.now().truncatedTo(ChronoUnit.MINUTES), copies);
  }

  public Instant start() {
    return end.minus(Duration.ofHours(6));
  }

  /**
   * When the errors, the dip in cart's workers and the shift in ledger's queue begin, and geo's
   * cache metric stops.
   */
  public Instant incident() {
    return end.minus(Duration.ofMinutes(137));
  }

  private interface Value {
    double at(long sinceIncident, Random random);
  }

  @Override
  public void write(Writer out) throws IOException {
    for (String service : SERVICES) {
      for (int pod = 0; pod < 5 * copies; pod++) {
        String labels =
            "job=\"fleet\",namespace=\"prod\",pod=\""
                + service
                + "-7d9f8b6c5-"
                + pod
                + "\",service=\""
                + service
                + "\"}";
        double requests = 30 * (4 + new Random(service.hashCode()).nextInt(56));
        boolean restarts = service.equals("search") && pod == 0;
        for (String code : CODES) {
          counter(
              out,
              "http_requests_total{code=\"" + code + "\"," + labels,
              restarts,
              (since, random) -> {
                double errors =
                    service.equals("payments") && since > 0 && since <= 180
                        ? 0.35
                        : service.equals("recommendations") ? 0.03 : 0.001;
                double share =
                    code.startsWith("5")
                        ? errors / 2 * random.nextDouble(0.7, 1.3)
                        : code.equals("200") ? 0.97 - errors : 0.015;
                return Math.floor(
                    requests * (1 + 0.25 * Math.sin(since / 6000.0)) * share + random.nextDouble());
              });
        }
        for (int bucket = 1; bucket <= BUCKETS; bucket++) {
          double share = (double) bucket / BUCKETS;
          counter(
              out,
              "http_request_duration_seconds_bucket{le=\""
                  + (bucket == BUCKETS ? "+Inf" : bucket / 10.0)
                  + "\","
                  + labels,
              restarts,
              (_, _) -> Math.floor(requests * share));
        }
        gauge(
            out,
            "workers{" + labels,
            (since, random) ->
                Math.round(
                    (service.equals("cart") && since > 0 && since <= 180 ? 4 : 40)
                        + random.nextGaussian()));
        gauge(
            out,
            "queue_depth{" + labels,
            (since, random) ->
                Math.round(
                    (service.equals("ledger") && since >= 0
                            ? 170
                            : service.equals("orders") ? 900 : 100)
                        + 4 * random.nextGaussian()));
        gauge(
            out,
            "cache_bytes{" + labels,
            (since, random) ->
                service.equals("geo") && since > 0
                    ? Double.NaN
                    : Math.round(3e8 + 2e6 * random.nextGaussian()));
        gauge(out, "up{" + labels, (_, _) -> 1);
      }
    }
  }

  private void counter(Writer out, String series, boolean restarts, Value increase)
      throws IOException {
    double[] total = {0};
    gauge(
        out,
        series,
        (since, random) ->
            total[0] = (restarts && since == -6000 ? 0 : total[0]) + increase.at(since, random));
  }

  private void gauge(Writer out, String series, Value value) throws IOException {
    Random random = new Random(series.hashCode());
    long incident = incident().getEpochSecond();
    for (long second = start().getEpochSecond(); second <= end.getEpochSecond(); second += 30) {
      double sample = value.at(second - incident, random);
      if (!Double.isNaN(sample)) {
        out.write(series + " " + (long) sample + " " + second + "\n");
      }
    }
  }
}
