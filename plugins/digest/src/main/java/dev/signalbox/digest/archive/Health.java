package dev.signalbox.digest.archive;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether each source could be reached: now, and over time. */
public record Health(Sql sql) {
  /** Longer than any report looks back. */
  private static final Duration HISTORY = Duration.ofDays(90);

  /** One attempt to reach a source; with no error, it was up. */
  public record Check(String source, String type, @Nullable String error, Instant at) {}

  /** From a failed attempt to the next that worked; {@code end} is null until then. */
  public record Outage(String error, Instant start, @Nullable Instant end) {}

  public void record(Check check) {
    if (sql.first(
            row -> row.time("collected_at"),
            "SELECT collected_at FROM signalbox_health WHERE source = ?",
            check.source())
        .filter(last -> Episodes.overtaken(check.at(), last))
        .isPresent()) {
      return;
    }
    sql.update(
        """
        INSERT INTO signalbox_health (source, type, error, collected_at) VALUES (?, ?, ?, ?)
        ON CONFLICT (source) DO UPDATE SET type = excluded.type, error = excluded.error,
          collected_at = excluded.collected_at""",
        check.source(),
        check.type(),
        check.error(),
        check.at());
    if (check.error() == null) {
      sql.update(
          "UPDATE signalbox_outages SET ended_at = ? WHERE source = ? AND ended_at IS NULL",
          check.at(),
          check.source());
    } else if (sql.number(
            "SELECT COUNT(*) FROM signalbox_outages WHERE source = ? AND ended_at IS NULL",
            check.source())
        == 0) {
      sql.update(
          "INSERT INTO signalbox_outages (id, source, error, started_at) VALUES (?, ?, ?, ?)",
          sql.nextId("signalbox_outages", check.at()),
          check.source(),
          check.error(),
          check.at());
    }
  }

  public List<Check> all() {
    return sql.list(
        row ->
            new Check(
                row.text("source"),
                row.text("type"),
                row.textOrNull("error"),
                row.time("collected_at")),
        "SELECT * FROM signalbox_health");
  }

  /** Those that last, or ended after this time; oldest first. */
  public List<Outage> outages(String source, Instant since) {
    return sql.list(
        row -> new Outage(row.text("error"), row.time("started_at"), row.timeOrNull("ended_at")),
        "SELECT * FROM signalbox_outages WHERE source = ? AND (ended_at IS NULL OR ended_at > ?) ORDER BY id",
        source,
        since);
  }

  /**
   * Drops the rows of sources that are no longer polled, and what ended too long ago for any
   * report.
   */
  public void prune(Instant now, Duration retention) {
    sql.update("DELETE FROM signalbox_health WHERE collected_at < ?", now.minus(retention));
    sql.update("DELETE FROM signalbox_outages WHERE ended_at < ?", now.minus(HISTORY));
    sql.update("DELETE FROM signalbox_episodes WHERE ended_at < ?", now.minus(HISTORY));
    sql.update("DELETE FROM signalbox_maintenance WHERE ends_at < ?", now.minus(HISTORY));
  }
}
