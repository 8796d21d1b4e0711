package dev.signalbox.sample;

import dev.signalbox.api.Logs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The shop's log: one request a second, which passes through a few services under one trace id. */
record ShopLogs(Shop shop) {
  private static final List<List<String>> JOURNEYS =
      List.of(
          List.of("frontend", "checkout", "payments"),
          List.of("frontend", "checkout", "orders", "email"),
          List.of("frontend", "catalog", "inventory"),
          List.of("frontend", "recommendations"),
          List.of("frontend", "search"),
          List.of("frontend", "auth"),
          List.of("frontend", "cart", "shipping"));

  /** The second of the request that a trace id names, which is its last eight hex digits. */
  static Optional<Instant> timeOf(String traceId) {
    return traceId.matches("[0-9a-f]{32}")
        ? Optional.of(Instant.ofEpochSecond(Long.parseLong(traceId.substring(24), 16)))
        : Optional.empty();
  }

  /** The lines of the request at one second, the innermost service first. */
  List<Logs.Line> at(long second) {
    SplittableRandom random = shop.random("", "logs", second);
    List<String> journey = JOURNEYS.get(random.nextInt(JOURNEYS.size())).reversed();
    Instant time = Instant.ofEpochSecond(second);
    String trace =
        HexFormat.of().toHexDigits(random.nextLong())
            + HexFormat.of().toHexDigits(random.nextInt())
            + HexFormat.of().toHexDigits((int) second);
    List<Logs.Line> lines = new ArrayList<>();
    String failed = null;
    for (String service : journey) {
      String error =
          failed != null && shop.harm(service, time) > 0
              ? "call to " + failed + " failed with status 503"
              : ownError(service, time, random);
      String message =
          error != null
              ? error
              : "GET /api/"
                  + service
                  + "/"
                  + random.nextInt(100_000)
                  + " completed in "
                  + random.nextInt(5, 120)
                  + "ms";
      lines.add(
          new Logs.Line(
              time.plusMillis(lines.size()),
              error == null ? "INFO" : "ERROR",
              service,
              message,
              Map.of("service", service, "trace_id", trace)));
      failed = error == null ? null : service;
    }
    return lines;
  }

  private @Nullable String ownError(String service, Instant time, SplittableRandom random) {
    if (service.equals("payments") && random.nextDouble() < 0.6 * shop.harm(service, time)) {
      return "connection pool exhausted for db-primary, waited "
          + random.nextInt(900, 1100)
          + "ms, order "
          + random.nextInt(10_000_000);
    }
    return service.equals("recommendations") && random.nextDouble() < 0.03
        ? "cache lookup failed for key user:" + random.nextInt(1_000_000)
        : null;
  }
}
