package dev.signalbox.investigate.changed;

import dev.signalbox.api.Metrics;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a signal says about its service, guessed from the words that metric names commonly use. It
 * decides which direction is harmful, how large a change must be, and whether it is a likely cause
 * or a symptom that callers share.
 */
enum Role {
  /** Timestamps, uptimes and a scraper's own bookkeeping. */
  CLOCK(0, 0, 2),
  /** Whether it is there at all. */
  HEALTH(0.1, 1.4, 1.05),
  RESTARTS(1.2, 0, 2),
  ERRORS(1.1, 0.1, 2),
  LATENCY(0.9, 0.1, 1.35),
  /** The latency of its own calls to others. */
  WAITING(0.8, 0.1, 1.35),
  CPU(1.3, 0.15, 1.5),
  /** What fills up: memory, disks, queues, pools. */
  STORE(1.3, 0.1, 1.25),
  /** What is left of such a thing. */
  HEADROOM(0.1, 1.2, 1.4),
  TRAFFIC(0.45, 0.9, 1.5),
  OTHER(0.4, 0.4, 1.6),
  /** An alert, which follows what it watches. */
  ALARM(1, 0, 2);

  private static final Pattern CLOCKS =
      words(
          "uptime|timestamp|(start|boot)_?time|^scrape|last_[a-z_]*(time|seconds)|(?<!oldest.{0,40})age_seconds|^node_time");
  private static final Pattern CRASHES = words("restarts?|oom[a-z]*|crash[a-z]*");
  private static final Pattern FAULTS =
      words(
          "errs?|[a-z]*errors?[a-z]*|fail[a-z]*|exceptions?|timeouts|drop(s|ped)?|reject[a-z]*|5xx|panics?|unavailable|unhealthy");
  private static final Pattern ALIVE =
      words("up|ready|healthy?|[a-z]*success[a-z]*|availability|replicas_available");
  private static final Pattern LEFT = words("free|avail(able)?|idle|remaining");
  private static final Pattern PROCESSOR = words("[a-z]*cpu[a-z]*|throttl[a-z]*|load(1|5|15)");
  private static final Pattern SLOWNESS =
      words("[a-z]*latency[a-z0-9]*|duration|response_time|rtt|delay|p(50|75|9\\d+)");
  private static final Pattern TIME = words("(milli|micro|nano)?seconds|ms|time");
  private static final Pattern FILLS =
      words(
          "mem(stats)?|[a-z]*memory[a-z]*|alloc|resident|used_bytes|heap|rss|working_set|disk|fs|filesystem|queued?|backlog|oldest|lag|pending|goroutines|threads|fds|connections|pool|in_?flight");
  private static final Pattern WORK =
      words("requests?|ops|[qrt]ps|throughput|[a-z]*workload[a-z]*|traffic");
  private static final Pattern OUTBOUND =
      words("[a-z]*client[a-z0-9]*|outbound|outgoing|upstream|egress");
  private static final Pattern INTERNALS =
      words("^(go|jvm|python|nodejs|dotnet|process|node|container)|tsdb|wal|cache|compactions?");
  private static final Pattern COLLECTOR = words("gc");

  private final double up;
  private final double down;
  private final double least;

  Role(double up, double down, double least) {
    this.up = up;
    this.down = down;
    this.least = least;
  }

  static Role of(String metric, Metrics.Measure measure, boolean histogram) {
    String name = metric.replaceAll("([a-z0-9])([A-Z])", "$1_$2").toLowerCase(Locale.ROOT);
    Predicate<Pattern> has = pattern -> pattern.matcher(name).find();
    if (has.test(CLOCKS)) {
      return CLOCK;
    }
    return switch (measure) {
      case ERROR_RATIO -> ERRORS;
      case OBSERVED ->
          !has.test(COLLECTOR) && (has.test(SLOWNESS) || has.test(TIME)) ? latency(has) : OTHER;
      case RATE -> has.test(COLLECTOR) ? OTHER : histogram ? TRAFFIC : rate(has);
      case LEVEL -> level(has);
    };
  }

  private static Role rate(Predicate<Pattern> has) {
    if (has.test(CRASHES)) {
      return RESTARTS;
    }
    if (has.test(FAULTS)) {
      return ERRORS;
    }
    if (has.test(PROCESSOR)) {
      return CPU;
    }
    return has.test(FILLS) || has.test(TIME) || has.test(INTERNALS) ? OTHER : TRAFFIC;
  }

  private static Role level(Predicate<Pattern> has) {
    if (has.test(FAULTS)) {
      return ERRORS;
    }
    if (has.test(SLOWNESS)) {
      return has.test(COLLECTOR) ? OTHER : latency(has);
    }
    if (has.test(ALIVE)) {
      return HEALTH;
    }
    if (has.test(LEFT)) {
      return HEADROOM;
    }
    if (has.test(PROCESSOR)) {
      return CPU;
    }
    if (has.test(FILLS)) {
      return STORE;
    }
    return has.test(WORK) ? TRAFFIC : OTHER;
  }

  private static Role latency(Predicate<Pattern> has) {
    return has.test(OUTBOUND) ? WAITING : LATENCY;
  }

  private static Pattern words(String choices) {
    return Pattern.compile("(?<![a-z0-9])(?:" + choices + ")(?![a-z0-9])");
  }

  /** How much a change in this direction counts. */
  double weight(boolean upward) {
    return upward ? up : down;
  }

  /** The least factor by which the level must change to count in full. */
  double least() {
    return least;
  }

  /** Whether a service shows this when the fault is in one that it calls, or that calls it. */
  boolean spreads() {
    return this == ERRORS
        || this == LATENCY
        || this == WAITING
        || this == TRAFFIC
        || this == OTHER
        || this == ALARM;
  }

  /** Whether it follows the time of day, so that a slow drift is no news. */
  boolean drifts() {
    return this == TRAFFIC || this == CPU || this == OTHER;
  }
}
