package dev.signalbox.digest.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Key;
import dev.signalbox.api.Range;
import dev.signalbox.api.Secret;
import dev.signalbox.api.Spelling;
import dev.signalbox.digest.report.Report;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plugin's top-level sections. */
public record Sections(
    @Doc("Scheduled reports, their archive and their delivery") @Default("{}") Digest digest,
    @Doc("The poll of every source that `serve` runs") @Default("{}") SourceHealth sourceHealth) {

  /** The section {@code digest}. */
  public record Digest(
      @Doc(
              "A SQLite file, or `postgresql://user@host/database`; by default `signalbox.db` in the data folder")
          @Nullable Path database,
      @Doc("PostgreSQL's password, if the URL has none") @Nullable Secret databasePassword,
      @Doc("When `serve` makes digests, as five cron fields; without it, only a trigger does")
          @Nullable String schedule,
      @Doc("When `serve` makes the weekly trends report, or `never`; it needs `schedule`")
          @Default("0 9 * * 1")
          String trends,
      @Doc("Time zone of the schedules and of times in reports, such as `Europe/Berlin`")
          @Default("UTC")
          String timezone,
      @Doc("Names of alerts that fire by design, such as `Watchdog`") @Default("[]")
          List<String> ignoreAlerts,
      @Doc("A model that adds a summary in prose") @Nullable Model llm,
      @Doc("Where reports are delivered") @Key("notify") @Default("[]") List<Channel> channels) {
    private static final String NEVER = "never";

    public Digest {
      ZoneId zone = zone(timezone);
      if (schedule != null) {
        Schedule.parse("schedule", schedule, zone);
        if (!trends.equals(NEVER)) {
          Schedule.parse("trends", trends, zone);
        }
      }
      if (database != null) {
        Location.of(database);
      }
      if (channels.stream().map(Channel::name).distinct().count() < channels.size()) {
        throw new IllegalArgumentException("two entries of notify have the same name");
      }
    }

    public ZoneId zone() {
      return zone(timezone);
    }

    /** When reports of this type are made unprompted. */
    public Optional<Schedule> scheduleOf(Report.Type type) {
      String cron = type == Report.Type.DIGEST ? schedule : trends;
      return schedule == null || cron == null || cron.equals(NEVER)
          ? Optional.empty()
          : Optional.of(Schedule.parse("schedule", cron, zone()));
    }

    private static ZoneId zone(String name) {
      try {
        return ZoneId.of(name);
      } catch (DateTimeException e) {
        throw new IllegalArgumentException(
            ("timezone \""
                    + name
                    + "\" is not a zone such as Europe/Berlin. "
                    + Spelling.didYouMean(name, ZoneId.getAvailableZoneIds()))
                .strip(),
            e);
      }
    }
  }

  /** The section {@code source_health}. */
  public record SourceHealth(
      @Doc("Days for which a source that is no longer polled keeps its row")
          @Default("30")
          @Range(max = 36_500)
          int retentionDays,
      @Doc("Time between polls, from 1s to 1h") @Default("1m") Duration interval) {
    public SourceHealth {
      if (interval.toSeconds() < 1 || interval.compareTo(Duration.ofHours(1)) > 0) {
        throw new IllegalArgumentException("interval must be from 1s to 1h");
      }
    }

    /** How long a poll's result stands: until a second poll is overdue. */
    public Duration freshFor() {
      return interval.multipliedBy(2).plusSeconds(30);
    }
  }
}
