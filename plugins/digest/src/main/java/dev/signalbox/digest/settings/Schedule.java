package dev.signalbox.digest.settings;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/**
 * A cron schedule on a zone's wall clock. A time that daylight saving skips runs as much later as
 * the clock jumped, and a time that it repeats runs once.
 */
public final class Schedule {
  private static final Map<String, String> NAMED =
      Map.of(
          "@hourly",
          "0 * * * *",
          "@daily",
          "0 0 * * *",
          "@weekly",
          "0 0 * * 0",
          "@monthly",
          "0 0 1 * *");

  private final ExecutionTime times;
  private final ZoneId zone;

  private Schedule(ExecutionTime times, ZoneId zone) {
    this.times = times;
    this.zone = zone;
  }

  /** Throws an {@link IllegalArgumentException} that names the setting. */
  public static Schedule parse(String setting, String cron, ZoneId zone) {
    ExecutionTime times;
    try {
      times =
          ExecutionTime.forCron(
              new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
                  .parse(NAMED.getOrDefault(cron.strip(), cron)));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          setting
              + " \""
              + cron
              + "\" is not five cron fields such as \"0 8 * * *\": "
              + e.getMessage(),
          e);
    }
    if (times.nextExecution(Instant.EPOCH.atZone(ZoneOffset.UTC)).isEmpty()) {
      throw new IllegalArgumentException(
          setting + " \"" + cron + "\" names a day that never comes");
    }
    return new Schedule(times, zone);
  }

  /** The first scheduled time after this one. */
  public Instant after(Instant time) {
    // The library walks a clock without daylight saving, from early enough to meet a skipped time.
    ZoneOffset earlier = zone.getRules().getOffset(time.minus(Duration.ofHours(3)));
    ZoneOffset current = zone.getRules().getOffset(time);
    ZonedDateTime wall =
        time.truncatedTo(ChronoUnit.SECONDS)
            .plusSeconds(Math.min(earlier.getTotalSeconds(), current.getTotalSeconds()))
            .atZone(ZoneOffset.UTC);
    while (true) {
      wall = times.nextExecution(wall).orElseThrow();
      Instant next = wall.toLocalDateTime().atZone(zone).toInstant();
      if (next.isAfter(time)) {
        return next;
      }
    }
  }
}
