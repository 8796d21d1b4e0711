package dev.signalbox.dist.incidents;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Three hours of a made-up fleet: two quiet ones, then one with an incident. All of it follows from
 * the seed. Times are seconds from the start.
 *
 * @param severity from 0 for the mildest incident of its kind to 1 for the worst
 * @param noisy the service that always has errors, bursts of latency and a flapping alert
 * @param restarts one harmless restart in each hour
 */
public record Story(
    long seed,
    Instant start,
    Kind kind,
    Dialect dialect,
    int scrape,
    double cycle,
    double phase,
    List<Service> services,
    Service culprit,
    int onset,
    int end,
    double severity,
    Service noisy,
    List<Restart> restarts) {
  static final int HOUR = 3600;
  static final int LENGTH = 3 * HOUR;
  private static final List<String> NAMES =
      List.of(
          "gateway accounts basket billing catalog dispatch fraud geo ledger mailer media pricing quotes ratings routing sessions stock tax tickets wallet"
              .split(" "));

  /** What goes wrong. */
  public enum Kind {
    ERROR_SPIKE,
    LATENCY_SHIFT,
    MEMORY_LEAK,
    CRASH,
    TRAFFIC_DROP,
    NEW_LOG_ERROR
  }

  /**
   * A service in a tree of calls.
   *
   * @param caller null at the root
   * @param share how much of its trouble reaches its caller, and of its caller's traffic reaches it
   * @param lag the seconds that this takes
   */
  public record Service(
      String name,
      Service caller,
      int pods,
      double rate,
      double latency,
      double errors,
      double share,
      int lag) {}

  record Restart(Service service, int at, int down) {}

  /** The stories of consecutive seeds, one after another in time, the kinds in turn. */
  public static List<Story> series(long firstSeed, int count) {
    Instant first = Instant.parse("2025-03-01T00:00:00Z");
    return IntStream.range(0, count)
        .mapToObj(i -> of(firstSeed + i, first.plusSeconds(4L * HOUR * i)))
        .toList();
  }

  private static Story of(long seed, Instant start) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    List<Service> services = new ArrayList<>();
    for (String name : names.subList(0, random.nextInt(6, 11))) {
      services.add(
          new Service(
              name,
              services.isEmpty() ? null : services.get(random.nextInt(services.size())),
              random.nextInt(1, 4),
              between(1, 100, random.nextDouble()),
              between(0.01, 0.3, random.nextDouble()),
              between(0.0001, 0.005, random.nextDouble()),
              random.nextDouble(0.2, 0.9),
              random.nextInt(90)));
    }
    Kind kind = Kind.values()[(int) (seed % Kind.values().length)];
    int onset = 2 * HOUR + random.nextInt(300, kind == Kind.MEMORY_LEAK ? 2100 : 3000);
    int end =
        kind == Kind.MEMORY_LEAK || random.nextBoolean()
            ? LENGTH
            : onset + random.nextInt(300, 1200);
    Supplier<Service> any = () -> services.get(random.nextInt(services.size()));
    List<Restart> restarts =
        IntStream.range(0, 3)
            .mapToObj(
                hour ->
                    new Restart(
                        any.get(), hour * HOUR + random.nextInt(HOUR), random.nextInt(15, 70)))
            .toList();
    return new Story(
        seed,
        start,
        kind,
        Dialect.ALL.get(random.nextInt(Dialect.ALL.size())),
        List.of(15, 30, 30, 60).get(random.nextInt(4)),
        random.nextDouble(0.2, 0.6),
        random.nextDouble(2 * Math.PI),
        services,
        any.get(),
        onset,
        end,
        random.nextDouble(),
        any.get(),
        restarts);
  }

  /** On a logarithmic scale. */
  static double between(double low, double high, double share) {
    return low * Math.pow(high / low, share);
  }

  public Instant time(int second) {
    return start.plusSeconds(second);
  }

  Random random(String purpose) {
    return new Random(new SplittableRandom(31 * seed + purpose.hashCode()).nextLong());
  }

  boolean strikes(Kind wanted, Service service, int second) {
    return kind == wanted && service == culprit && second >= onset && second < end;
  }

  /** How much of the culprit's trouble a service that calls it feels; 1 for the culprit itself. */
  double upstream(Service service, int second) {
    return felt(culprit, service, second);
  }

  /** The same for a service that the culprit calls. */
  double downstream(Service service, int second) {
    return felt(service, culprit, second);
  }

  private double felt(Service callee, Service caller, int second) {
    double share = 1;
    int then = second;
    for (Service link = callee; link != caller; link = link.caller()) {
      if (link.caller() == null) {
        return 0;
      }
      share *= link.share();
      then -= link.lag();
    }
    return then >= onset && then < end ? share : 0;
  }

  /** The share of a service's requests that the incident makes fail. */
  double failing(Service service, int second) {
    return upstream(service, second)
        * (kind == Kind.CRASH ? 1 : kind == Kind.ERROR_SPIKE ? between(0.05, 0.6, severity) : 0);
  }

  /** A service's usual latency: its own, and its share of that of each service that it calls. */
  double latency(Service service) {
    return service.latency()
        + services.stream()
            .filter(callee -> callee.caller() == service)
            .mapToDouble(callee -> callee.share() * latency(callee))
            .sum();
  }

  /** The seconds that the incident adds to a service's requests. */
  double delay(Service service, int second) {
    return upstream(service, second)
        * (kind == Kind.LATENCY_SHIFT
            ? latency(culprit) * between(1, 15, severity)
            : kind == Kind.CRASH ? severity : 0);
  }

  /** A service's requests a second, with the daily cycle. */
  double traffic(Service service, int second) {
    double lost =
        downstream(service, second)
            * (kind == Kind.CRASH ? 1 : kind == Kind.TRAFFIC_DROP ? 0.5 + 0.48 * severity : 0);
    return service.rate()
        * (1 + cycle * Math.sin(phase + 2 * Math.PI * second / 86_400))
        * (1 - lost);
  }

  static long poisson(Random random, double mean) {
    if (mean > 30) {
      return Math.max(0, Math.round(random.nextGaussian(mean, Math.sqrt(mean))));
    }
    long count = 0;
    for (double sum = random.nextExponential(); sum < mean; sum += random.nextExponential()) {
      count++;
    }
    return count;
  }
}
