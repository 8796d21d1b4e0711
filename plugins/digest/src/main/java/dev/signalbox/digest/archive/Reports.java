package dev.signalbox.digest.archive;

import static java.util.Objects.requireNonNull;

import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.report.Verdict;
import dev.signalbox.toolkit.Severity;
import java.sql.SQLException;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of reports. */
public record Reports(Sql sql) {
  /** Which reports; null matches any. */
  public record Filter(
      Report.@Nullable Type type, @Nullable List<String> sources, @Nullable YearMonth month) {}

  /** The newest reports that match, and how many do. */
  public record Page(long total, List<Report> reports) {
    public static final Page EMPTY = new Page(0, List.of());
  }

  /** Stores a report under a new id, which it returns. */
  public long add(Report report) {
    long id = sql.nextId("signalbox_reports", report.createdAt());
    Verdict verdict = requireNonNull(report.verdict());
    sql.update(
        """
        INSERT INTO signalbox_reports (id, type, source, created_at, period_start, period_end,
          alert_count, critical, template_fallback, severity, healthy, unresolved, body)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        id,
        report.type(),
        report.source(),
        report.createdAt(),
        report.periodStart(),
        report.periodEnd(),
        report.alertCount(),
        report.critical(),
        report.templateFallback(),
        verdict.severity(),
        verdict.healthy(),
        verdict.unresolved(),
        report.body());
    return id;
  }

  public Report get(long id) {
    return sql.first(Reports::report, "SELECT * FROM signalbox_reports WHERE id = ?", id)
        .orElseThrow();
  }

  /** Each source's last stored digest. */
  public List<Report> latestDigests() {
    return sql.list(
        Reports::report,
        """
        SELECT * FROM signalbox_reports WHERE id IN (
          SELECT (SELECT r.id FROM signalbox_reports r WHERE r.source = p.source AND r.type = p.type
                  ORDER BY r.source DESC, r.type DESC, r.id DESC LIMIT 1)
          FROM signalbox_periods p WHERE p.type = 'digest')""");
  }

  public Page page(Filter filter, int limit) {
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    List<Object> values = new ArrayList<>();
    if (filter.sources() != null) {
      if (filter.sources().isEmpty()) {
        return Page.EMPTY;
      }
      where.add("source IN " + Sql.marks(filter.sources()));
      values.addAll(filter.sources());
    }
    if (filter.type() != null) {
      // Beside a source, the type is kept from its own index, which would visit every source's
      // rows.
      where.add(filter.sources() == null ? "type = ?" : "type || '' = ?");
      values.add(filter.type());
    }
    if (filter.month() != null) {
      where.add("created_at >= ? AND created_at < ?");
      Stream.of(filter.month(), filter.month().plusMonths(1))
          .forEach(month -> values.add(month.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC)));
    }
    String newest = " ORDER BY created_at DESC, id DESC";
    return new Page(
        sql.number("SELECT COUNT(*) FROM signalbox_reports" + where, values.toArray()),
        sql.list(
            Reports::report,
            "SELECT * FROM signalbox_reports WHERE id IN (SELECT id FROM signalbox_reports"
                + where
                + newest
                + " LIMIT "
                + limit
                + ")"
                + newest,
            values.toArray()));
  }

  private static Report report(Sql.Row row) throws SQLException {
    return new Report(
        row.number("id"),
        row.choice("type", Report.Type.class),
        row.text("source"),
        row.time("created_at"),
        row.time("period_start"),
        row.time("period_end"),
        row.text("body"),
        row.count("alert_count"),
        row.flag("critical"),
        row.flag("template_fallback"),
        List.of(),
        row.textOrNull("severity") == null
            ? null
            : new Verdict(
                row.choice("severity", Severity.class),
                row.flag("healthy"),
                row.count("unresolved")));
  }
}
