package dev.signalbox.sample;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The shop's numbers, as a function of the seed and the time. Payments fails first; checkout and
 * the front end, which call it, follow. Recommendations always has some errors, and search once
 * restarted.
 */
record Shop(long seed, Instant onset) {
  static final List<String> SERVICES =
      List.of(
          "auth",
          "cart",
          "catalog",
          "checkout",
          "email",
          "frontend",
          "inventory",
          "orders",
          "payments",
          "recommendations",
          "search",
          "shipping");

  enum Metric {
    REQUEST_RATE("requests/s"),
    ERROR_RATIO("ratio"),
    LATENCY_P95("seconds"),
    CPU("cores"),
    MEMORY("bytes");

    final String unit;

    Metric(String unit) {
      this.unit = unit;
    }

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The incident began 23 minutes ago, whenever the demo is run. */
  static Shop at(Instant now, long seed) {
    return new Shop(seed, now.truncatedTo(ChronoUnit.MINUTES).minus(Duration.ofMinutes(23)));
  }

  /** When a service began to suffer; null if it does not. */
  @Nullable Instant hitAt(String service) {
    return switch (service) {
      case "payments" -> onset;
      case "checkout" -> onset.plusSeconds(120);
      case "frontend" -> onset.plusSeconds(180);
      default -> null;
    };
  }

  /** From 0 for a healthy service to 1 for the broken one. */
  double harm(String service, Instant time) {
    Instant hit = hitAt(service);
    return hit == null || time.isBefore(hit)
        ? 0
        : service.equals("payments") ? 1 : service.equals("checkout") ? 0.3 : 0.08;
  }

  double value(Metric metric, String service, Instant time) {
    double size = random(service, metric.key(), 0).nextDouble(1, 4);
    double noise = random(service, metric.key(), time.getEpochSecond()).nextDouble(0.95, 1.05);
    double day = 1 + 0.15 * Math.sin(2 * Math.PI * time.getEpochSecond() / 86_400);
    double harm = harm(service, time);
    long sinceRestart = Duration.between(onset.minus(Duration.ofHours(3)), time).toSeconds();
    double value =
        noise
            * switch (metric) {
              case REQUEST_RATE -> 20 * size * day;
              case ERROR_RATIO ->
                  (service.equals("recommendations") ? 0.03 : 0.0005 * size) + 0.35 * harm;
              case LATENCY_P95 -> 0.04 * size + 1.1 * harm;
              case CPU -> 0.2 * size * day;
              case MEMORY ->
                  2e8
                      * size
                      * (service.equals("search") && sinceRestart >= 0
                          ? 1 - 0.5 * Math.exp(-sinceRestart / 600.0)
                          : 1);
            };
    return BigDecimal.valueOf(value).round(new MathContext(4)).doubleValue();
  }

  SplittableRandom random(String service, String purpose, long tick) {
    return new SplittableRandom(
        new SplittableRandom(seed + 31L * service.hashCode() + purpose.hashCode()).nextLong()
            + tick * 1_000_003);
  }
}
