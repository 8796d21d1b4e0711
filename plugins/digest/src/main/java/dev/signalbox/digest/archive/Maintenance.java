package dev.signalbox.digest.archive;

import dev.signalbox.api.Sparse;
import dev.signalbox.api.Window;
import java.time.Instant;
import java.util.List;

/** The windows that hold back delivery. */
public record Maintenance(Sql sql) {
  /** The source of a window that holds every source's reports. */
  public static final String ALL = "*";

  /** One window. */
  public record Hold(long id, String source, Instant start, Instant end, @Sparse String reason) {}

  public Hold open(String source, Window window, String reason, Instant now) {
    Hold hold =
        new Hold(
            sql.nextId("signalbox_maintenance", now), source, window.start(), window.end(), reason);
    sql.update(
        "INSERT INTO signalbox_maintenance (id, source, reason, starts_at, ends_at) VALUES (?, ?, ?, ?, ?)",
        hold.id(),
        source,
        reason,
        hold.start(),
        hold.end());
    return hold;
  }

  /** Those that have not ended, soonest first. */
  public List<Hold> current(Instant now) {
    return sql.list(
        row ->
            new Hold(
                row.number("id"),
                row.text("source"),
                row.time("starts_at"),
                row.time("ends_at"),
                row.text("reason")),
        "SELECT * FROM signalbox_maintenance WHERE ends_at > ? ORDER BY starts_at, id",
        now);
  }

  /** Ends a window now. Its row stays, so that its id is not given again. */
  public Hold close(Hold hold, Instant now) {
    sql.update("UPDATE signalbox_maintenance SET ends_at = ? WHERE id = ?", now, hold.id());
    return new Hold(hold.id(), hold.source(), hold.start(), now, hold.reason());
  }
}
