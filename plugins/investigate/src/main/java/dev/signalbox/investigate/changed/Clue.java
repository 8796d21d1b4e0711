package dev.signalbox.investigate.changed;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * One thing that changed.
 *
 * @param subject what changed and which way, equal for the same change in another suspect
 * @param weight 1 or more if it is worth reporting by itself
 * @param size how far it went, to compare with others of its subject
 * @param end null if it still goes on
 * @param points text in which another suspect may be named: the far end of a call, or an error
 *     message
 */
record Clue(
    String suspect,
    Role role,
    String subject,
    double weight,
    double size,
    Instant onset,
    @Nullable Instant end,
    String points,
    Evidence evidence) {
  static final double NOTABLE = 1;

  enum Kind {
    METRIC,
    LOG,
    ALERT
  }

  record Evidence(
      String source,
      Kind kind,
      String summary,
      @Doc(
              "Shows it: the source's own query for a metric, a phrase to search for in logs, match for get_alert_history")
          String query) {}

  /** The same clue, held against another suspect. */
  Clue against(String other) {
    return new Clue(
        other,
        role == Role.WAITING ? Role.LATENCY : role,
        subject,
        weight,
        size,
        onset,
        end,
        "",
        evidence);
  }

  boolean lastsUntil(Instant time) {
    return end == null || !end.plusSeconds(120).isBefore(time);
  }

  /** When it happened, as summaries end. */
  static String during(Instant onset, @Nullable Instant end) {
    if (end != null && Duration.between(onset, end).toSeconds() == 0) {
      return " at " + onset.truncatedTo(ChronoUnit.SECONDS);
    }
    String from = " from " + onset.truncatedTo(ChronoUnit.SECONDS);
    return from
        + (end == null
            ? " on"
            : " for "
                + Durations.format(Duration.ofSeconds(Duration.between(onset, end).toSeconds())));
  }
}
