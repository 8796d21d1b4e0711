package dev.signalbox.digest.report;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Sparse;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where one report's delivery to one channel stands. */
public record Receipt(
    String channel,
    String type,
    @Doc("held: by maintenance. failed: it will be tried again") Status status,
    int attempts,
    @Sparse @Nullable Instant attemptedAt,
    @Sparse @Nullable String error,
    @Doc("The receiver's id for the message") @Sparse @Nullable String reference) {
  /** The stages of a delivery. */
  public enum Status {
    PENDING,
    HELD,
    FAILED,
    DELIVERED
  }
}
