package dev.signalbox.digest.archive;

import dev.signalbox.digest.report.Report;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where each source's reports of one type stand. */
public record Periods(Sql sql, Report.Type type) {
  /**
   * One source's row.
   *
   * @param coveredUntil the end of the last scheduled report that read it
   * @param scheduledAt when the schedule last ran for it, or else first saw it
   * @param dueAt when the schedule runs next, for readers whose settings lack it
   * @param skippedAt when the last cycle ran, if that found it up with nothing to read
   */
  public record Period(
      @Nullable Instant coveredUntil,
      @Nullable Instant scheduledAt,
      @Nullable Instant dueAt,
      @Nullable Instant skippedAt) {
    public static final Period NONE = new Period(null, null, null, null);
  }

  /** Every source that has had a report of any type, or is scheduled for one. */
  public static List<String> sources(Sql sql) {
    return sql.list(row -> row.text("source"), "SELECT DISTINCT source FROM signalbox_periods");
  }

  public Map<String, Period> all() {
    return sql
        .list(
            row ->
                Map.entry(
                    row.text("source"),
                    new Period(
                        row.timeOrNull("covered_until"),
                        row.timeOrNull("scheduled_at"),
                        row.timeOrNull("due_at"),
                        row.timeOrNull("skipped_at"))),
            "SELECT * FROM signalbox_periods WHERE type = ?",
            type)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public Period of(String source) {
    return all().getOrDefault(source, Period.NONE);
  }

  public void put(String source, Period period) {
    sql.update(
        """
        INSERT INTO signalbox_periods (source, type, covered_until, scheduled_at, due_at, skipped_at)
        VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (source, type) DO UPDATE SET covered_until = excluded.covered_until,
          scheduled_at = excluded.scheduled_at, due_at = excluded.due_at, skipped_at = excluded.skipped_at""",
        source,
        type,
        period.coveredUntil(),
        period.scheduledAt(),
        period.dueAt(),
        period.skippedAt());
  }
}
