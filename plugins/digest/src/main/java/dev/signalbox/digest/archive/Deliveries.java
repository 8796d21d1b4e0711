package dev.signalbox.digest.archive;

import dev.signalbox.digest.report.Receipt;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.settings.Channel;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is owed to each channel, and the receipts. */
public record Deliveries(Sql sql) {
  private static final String FROM =
      " FROM signalbox_deliveries d JOIN signalbox_reports r ON r.id = d.report_id ";
  private static final String HELD =
      "EXISTS (SELECT 1 FROM signalbox_maintenance m WHERE m.source IN (r.source, '*') AND m.starts_at <= ? AND m.ends_at > ?)";

  /** A report to send, no sooner than its channel is ready. */
  public record Owed(Report report, int attempts, Instant readyAt) {}

  public void owe(long report, Channel channel, Instant now) {
    sql.update(
        "INSERT INTO signalbox_deliveries (report_id, channel, type, attempts, due_at) VALUES (?, ?, ?, 0, ?)",
        report,
        channel.name(),
        channel.type(),
        now);
  }

  /** The oldest that is due and that no maintenance window holds. */
  public Optional<Owed> next(String channel, Instant now) {
    return sql.first(
            row -> Map.entry(row.number("report_id"), row.count("attempts")),
            "SELECT d.report_id, d.attempts"
                + FROM
                + "WHERE d.channel = ? AND d.due_at IS NOT NULL AND d.due_at <= ? AND NOT "
                + HELD
                + " ORDER BY d.report_id LIMIT 1",
            channel,
            now,
            now,
            now)
        .map(
            owed ->
                new Owed(
                    new Reports(sql).get(owed.getKey()),
                    owed.getValue(),
                    Instant.ofEpochMilli(
                        sql.number(
                            "SELECT MAX(ready_at) FROM signalbox_channels WHERE channel = ?",
                            channel))));
  }

  /**
   * Notes an attempt.
   *
   * @param retryAt null if it arrived
   */
  public void attempted(
      long report,
      String channel,
      Instant at,
      @Nullable Instant retryAt,
      @Nullable String error,
      @Nullable String reference) {
    sql.update(
        "UPDATE signalbox_deliveries SET attempts = attempts + 1, attempted_at = ?, due_at = ?, error = ?, reference = ? WHERE report_id = ? AND channel = ?",
        at,
        retryAt,
        error,
        reference,
        report,
        channel);
  }

  /** Keeps every process from sending to the channel before this time. */
  public void rest(String channel, Instant until) {
    sql.update(
        "INSERT INTO signalbox_channels (channel, ready_at) VALUES (?, ?) ON CONFLICT (channel) DO UPDATE SET ready_at = excluded.ready_at",
        channel,
        until);
  }

  /** How many reports that were tried are still owed to a channel. */
  public long failing(String channel) {
    return sql.number(
        "SELECT COUNT(*) FROM signalbox_deliveries WHERE channel = ? AND due_at IS NOT NULL AND attempts > 0",
        channel);
  }

  /** The reports with their receipts. */
  public List<Report> attach(List<Report> reports, Instant now) {
    if (reports.isEmpty()) {
      return reports;
    }
    Map<Long, List<Receipt>> receipts =
        sql
            .list(
                row -> Map.entry(row.number("report_id"), receipt(row)),
                "SELECT d.*, CASE WHEN "
                    + HELD
                    + " THEN 1 ELSE 0 END AS held"
                    + FROM
                    + "WHERE d.report_id IN "
                    + Sql.marks(reports)
                    + " ORDER BY d.channel",
                Stream.<Object>concat(Stream.of(now, now), reports.stream().map(Report::id))
                    .toArray())
            .stream()
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getKey,
                    Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    return reports.stream()
        .map(report -> report.withDeliveries(receipts.getOrDefault(report.id(), List.of())))
        .toList();
  }

  private static Receipt receipt(Sql.Row row) throws SQLException {
    Receipt.Status waiting =
        row.count("attempts") > 0 ? Receipt.Status.FAILED : Receipt.Status.PENDING;
    return new Receipt(
        row.text("channel"),
        row.text("type"),
        row.timeOrNull("due_at") == null
            ? Receipt.Status.DELIVERED
            : row.flag("held") ? Receipt.Status.HELD : waiting,
        row.count("attempts"),
        row.timeOrNull("attempted_at"),
        row.textOrNull("error"),
        row.textOrNull("reference"));
  }
}
