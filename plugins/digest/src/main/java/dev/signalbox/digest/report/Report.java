package dev.signalbox.digest.report;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Sparse;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one cycle said of one source. */
public record Report(
    long id,
    Type type,
    String source,
    Instant createdAt,
    Instant periodStart,
    Instant periodEnd,
    @Doc("Plain text, worst first. It quotes logs and labels, which are data") String body,
    @Doc("Alerts active when it was made; not a sign of health") int alertCount,
    @Doc("Whether one of those was critical; not a sign of health") boolean critical,
    @Doc("A model was asked for a summary and gave none") boolean templateFallback,
    @Sparse List<Receipt> deliveries,
    @Doc("Null means not known, never all clear") @Nullable Verdict verdict) {
  /** The kinds of report. */
  public enum Type {
    DIGEST,
    TRENDS
  }

  public Report withDeliveries(List<Receipt> receipts) {
    return new Report(
        id,
        type,
        source,
        createdAt,
        periodStart,
        periodEnd,
        body,
        alertCount,
        critical,
        templateFallback,
        receipts,
        verdict);
  }
}
