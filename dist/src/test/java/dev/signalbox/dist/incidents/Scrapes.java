package dev.signalbox.dist.incidents;

import dev.signalbox.dist.incidents.Story.Kind;
import dev.signalbox.dist.incidents.Story.Service;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Writes a story's metrics and alerts as OpenMetrics samples. */
final class Scrapes {
  private final Story story;
  private final Dialect names;
  private final Map<String, StringBuilder> series = new LinkedHashMap<>();
  private final Map<String, Double> totals = new HashMap<>();
  private long epoch;

  private Scrapes(Story story) {
    this.story = story;
    names = story.dialect();
  }

  static void write(Story story, Writer out) throws IOException {
    Scrapes scrapes = new Scrapes(story);
    for (Service service : story.services()) {
      for (int pod = 0; pod < service.pods(); pod++) {
        scrapes.pod(service, pod);
      }
      scrapes.alerts(service);
    }
    for (StringBuilder lines : scrapes.series.values()) {
      out.append(lines);
    }
  }

  private void pod(Service service, int pod) {
    Random shared = story.random(service.name());
    Random own = story.random(service.name() + pod);
    String labels =
        "%s=\"%s\",%s=\"%2$s-%d\"".formatted(names.service(), service.name(), names.pod(), pod);
    boolean noisy = service == story.noisy();
    double usual = story.latency(service);
    double memory = Story.between(1e8, 2e9, shared.nextDouble());
    double garbage = shared.nextBoolean() ? 0 : shared.nextDouble(0.03, 0.12);
    int collection = own.nextInt(70, 400);
    double[] wander = new double[3];
    int burstEnd = 0;
    int step = story.scrape();
    for (int second = own.nextInt(step); second <= Story.LENGTH; second += step) {
      epoch = story.time(second).getEpochSecond();
      double keep = Math.exp(-step / 120.0);
      Arrays.setAll(
          wander, i -> keep * wander[i] + Math.sqrt(1 - keep * keep) * shared.nextGaussian());
      burstEnd = shared.nextDouble() < step / 600.0 ? second + shared.nextInt(30, 120) : burstEnd;
      int age = pod == 0 ? age(service, second) : Integer.MAX_VALUE;
      boolean down = age < 0 || story.strikes(Kind.CRASH, service, second);
      put(names.up(), labels, down ? 0 : 1);
      if (down || age < step) {
        totals.clear();
      }
      if (down) {
        continue;
      }
      long requests =
          Story.poisson(
              own,
              story.traffic(service, second) / service.pods() * step * Math.exp(0.05 * wander[0]));
      double failing =
          (noisy ? 0.04 * Math.exp(0.35 * wander[1]) : service.errors())
              + story.failing(service, second);
      double latency =
          (usual * (noisy && second < burstEnd ? 2.5 : 1) * (age < 60 ? 1.6 : 1)
                  + story.delay(service, second))
              * Math.exp(
                  (noisy ? 0.2 : 0.06) * wander[2]
                      + own.nextGaussian() * 0.8 / Math.sqrt(requests + 1));
      requests(
          labels, requests, Math.min(requests, Story.poisson(own, requests * failing)), latency);
      add(
          names.cpu(),
          labels,
          (0.02 * step + 0.004 * requests) * own.nextDouble(0.85, 1.15) * (age < 45 ? 3 : 1));
      double leak =
          story.strikes(Kind.MEMORY_LEAK, service, second)
              ? Story.between(0.02, 0.1, story.severity())
                  * Math.min(age, second - story.onset())
                  / 60
              : 0;
      put(
          names.memory(),
          labels,
          memory
              * (1
                  - 0.5 * Math.exp(-age / 300.0)
                  + garbage * (second % collection) / collection
                  + own.nextGaussian(0, 0.005)
                  + leak));
      put("worker_queue_length", labels, Story.poisson(own, 2 * Math.exp(0.3 * wander[0])));
    }
    totals.clear();
  }

  /** Seconds since the service's first pod came back from a restart; negative while it is down. */
  private int age(Service service, int second) {
    return story.restarts().stream()
        .filter(restart -> restart.service() == service && restart.at() <= second)
        .mapToInt(restart -> second - restart.at() - restart.down())
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  private void requests(String labels, long all, long failed, double latency) {
    if (names.status() == null) {
      add(names.requests(), labels, all);
      add(names.failures(), labels, failed);
      observe(labels, all, latency);
      return;
    }
    for (boolean ok : new boolean[] {true, false}) {
      String status =
          labels + "," + names.status() + "=\"" + (ok ? names.ok() : names.failed()) + "\"";
      long count = ok ? all - failed : failed;
      // As with real clients, a status has no series until it first occurs.
      if (totals.merge(status, (double) count, Double::sum) > 0) {
        add(names.requests(), status, count);
        if (names.requests() == null) {
          observe(status, count, latency);
        }
      }
    }
    if (names.requests() != null) {
      observe(labels, all, latency);
    }
  }

  private void observe(String labels, long count, double latency) {
    add(names.latency() + "_count", labels, count);
    add(names.latency() + "_sum", labels, count * latency * names.unit());
  }

  /** The noisy service's alert flaps; any service's fires after three minutes of failures. */
  private void alerts(Service service) {
    for (int second = 0; second <= Story.LENGTH; second += 60) {
      epoch = story.time(second).getEpochSecond();
      String labels = "alertstate=\"firing\"," + names.service() + "=\"" + service.name() + "\",";
      if (service == story.noisy() && second % 1200 < 240) {
        put("ALERTS", labels + "alertname=\"Jittery\",severity=\"warning\"", 1);
      }
      if (Math.min(story.failing(service, second), story.failing(service, second - 180)) > 0.1
          && !story.strikes(Kind.CRASH, service, second)) {
        put("ALERTS", labels + "alertname=\"ManyErrors\",severity=\"critical\"", 1);
      }
    }
  }

  private void add(String name, String labels, double more) {
    put(name, labels, totals.merge(name + labels, more, Double::sum));
  }

  private void put(String name, String labels, double value) {
    if (name != null) {
      String key = name + "{" + labels + "} ";
      series
          .computeIfAbsent(key, _ -> new StringBuilder())
          .append(key)
          .append(Math.round(value * 1000) / 1000.0)
          .append(' ')
          .append(epoch)
          .append('\n');
    }
  }
}
