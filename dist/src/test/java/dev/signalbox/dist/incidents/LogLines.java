package dev.signalbox.dist.incidents;

import dev.signalbox.dist.incidents.Story.Kind;
import dev.signalbox.dist.incidents.Story.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A story's log, as documents. */
final class LogLines {
  private static final int TICK = 10;
  private static final List<String> FAULTS =
      List.of(
          "could not obtain a connection within %d ms",
          "certificate for peer 10.0.3.%d has expired",
          "java.lang.NullPointerException while handling order %d",
          "schema mismatch in message at offset %d",
          "write failed: no space left on device after %d bytes");

  private final Story story;
  private final Random random;
  private final List<Map<String, Object>> lines = new ArrayList<>();

  private LogLines(Story story) {
    this.story = story;
    random = story.random("logs");
  }

  static Stream<Map<String, Object>> of(Story story) {
    LogLines log = new LogLines(story);
    log.write();
    return log.lines.stream();
  }

  private void write() {
    String fault = FAULTS.get(random.nextInt(FAULTS.size()));
    boolean logsItsFailures = random.nextInt(3) > 0;
    String blame =
        random.nextBoolean()
            ? "call to " + story.culprit().name() + " failed after %d ms"
            : "upstream request failed after %d ms";
    for (int second = 0; second < Story.LENGTH; second += TICK) {
      for (Service service : story.services()) {
        emit(service, second, 0.6, "INFO", "handled request %d");
        emit(service, second, 0.03, "WARN", "slow query took %d ms");
        emit(service, second, 0.02, "ERROR", "client closed connection %d early");
        emit(
            service,
            second,
            service == story.noisy() ? 2 : 0,
            "ERROR",
            "cache lookup failed for key user:%d");
        if (story.strikes(Kind.NEW_LOG_ERROR, service, second)) {
          emit(service, second, Story.between(1, 15, story.severity()), "ERROR", fault);
        } else if (story.strikes(Kind.ERROR_SPIKE, service, second) && logsItsFailures) {
          emit(service, second, 30 * story.failing(service, second), "ERROR", fault);
        } else if (service == story.culprit().caller()) {
          emit(service, second, 30 * story.failing(service, second), "ERROR", blame);
        }
      }
    }
    for (Story.Restart restart : story.restarts()) {
      line(restart.service(), restart.at(), "WARN", "received SIGTERM, draining %d connections");
      line(restart.service(), restart.at() + restart.down(), "INFO", "started in %d ms");
      for (int i = restart.service().caller() == null ? 0 : random.nextInt(5); i > 0; i--) {
        line(
            restart.service().caller(),
            restart.at() + random.nextInt(restart.down()),
            "ERROR",
            "connection refused on port %d, will retry");
      }
    }
  }

  private void emit(Service service, int second, double aMinute, String level, String format) {
    for (long i =
            story.strikes(Kind.CRASH, service, second)
                ? 0
                : Story.poisson(random, aMinute * TICK / 60);
        i > 0;
        i--) {
      line(service, second + random.nextInt(TICK), level, format);
    }
  }

  private void line(Service service, int second, String level, String format) {
    lines.add(
        Map.of(
            "@timestamp",
            story.time(second).toString(),
            "level",
            level,
            "service",
            service.name(),
            "message",
            format.formatted(random.nextInt(1, 250))));
  }
}
