package dev.signalbox.digest.cycle;

import dev.signalbox.api.Call;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.digest.archive.Periods;
import dev.signalbox.digest.archive.Periods.Period;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.settings.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the cycles that are due. It keeps no state of its own: a source is due once a scheduled time
 * has passed since its last run, so any downtime is followed by one catch-up.
 */
public record Scheduler(Cycle cycle) {
  public void runDue(Report.Type type, Call call) {
    Schedule schedule = cycle.settings().get().digest().scheduleOf(type).orElse(null);
    Map<String, Period> periods =
        cycle.archive().read(sql -> new Periods(sql, type).all()).orElse(Map.of());
    Set<String> due = new HashSet<>();
    for (SourceRef<Source> source : call.sources()) {
      Period period = periods.getOrDefault(source.name(), Period.NONE);
      if (!planned(period, schedule, call.now()).equals(period)) {
        cycle
            .archive()
            .change(
                sql -> {
                  Periods table = new Periods(sql, type);
                  table.put(source.name(), planned(table.of(source.name()), schedule, call.now()));
                });
      }
      if (schedule != null && isDue(period, schedule, call.now())) {
        due.add(source.name());
      }
    }
    if (!due.isEmpty()) {
      cycle.run(type, due, schedule, call);
    }
  }

  static boolean isDue(Period period, Schedule schedule, Instant now) {
    return period.scheduledAt() != null && !schedule.after(period.scheduledAt()).isAfter(now);
  }

  /** A new source waits for the next scheduled time, as does one last run by a clock far ahead. */
  private static Period planned(Period period, @Nullable Schedule schedule, Instant now) {
    if (schedule == null) {
      return new Period(period.coveredUntil(), period.scheduledAt(), null, period.skippedAt());
    }
    Instant last =
        period.scheduledAt() == null || period.scheduledAt().isAfter(now.plus(Duration.ofHours(1)))
            ? now
            : period.scheduledAt();
    return new Period(period.coveredUntil(), last, schedule.after(last), period.skippedAt());
  }
}
