package dev.signalbox.digest.archive;

import dev.signalbox.api.Alerts;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One source's alert episodes, as readings of its active alerts show them. */
public record Episodes(Sql sql, String source) {
  /** A reading this far behind the last one is not late: the clock was set back. */
  static final Duration LATE = Duration.ofMinutes(15);

  /**
   * One spell of an alert.
   *
   * @param labels a JSON object
   * @param end null while it is open
   */
  public record Episode(
      String fingerprint,
      String labels,
      String summary,
      Alerts.State state,
      Instant start,
      @Nullable Instant end) {}

  private record Watch(Instant since, Instant readAt) {}

  /**
   * Opens what fires. Only a whole reading closes what it does not show.
   *
   * @param patience the longest time between two readings that still counts as watching
   */
  public void observe(List<Episode> firing, boolean whole, Instant at, Duration patience) {
    Optional<Watch> watch = watch();
    if (watch.filter(last -> overtaken(at, last.readAt())).isPresent()) {
      return;
    }
    Map<String, Episode> open = new HashMap<>();
    where("ended_at IS NULL", source).forEach(episode -> open.put(episode.fingerprint(), episode));
    Set<String> seen = new HashSet<>();
    for (Episode episode : firing) {
      Episode known = open.remove(episode.fingerprint());
      if (seen.add(episode.fingerprint()) && known == null) {
        open(episode, at);
      } else if (known != null
          && (known.state() != episode.state() || !known.summary().equals(episode.summary()))) {
        sql.update(
            "UPDATE signalbox_episodes SET state = ?, summary = ? WHERE source = ? AND fingerprint = ? AND ended_at IS NULL",
            episode.state(),
            episode.summary(),
            source,
            episode.fingerprint());
      }
    }
    if (whole) {
      open.keySet()
          .forEach(
              fingerprint ->
                  sql.update(
                      "UPDATE signalbox_episodes SET ended_at = ? WHERE source = ? AND fingerprint = ? AND ended_at IS NULL",
                      at,
                      source,
                      fingerprint));
      sql.update(
          """
          INSERT INTO signalbox_watches (source, started_at, read_at) VALUES (?, ?, ?)
          ON CONFLICT (source) DO UPDATE SET started_at = excluded.started_at, read_at = excluded.read_at""",
          source,
          watch
              .filter(last -> !last.readAt().plus(patience).isBefore(at))
              .map(Watch::since)
              .orElse(at),
          at);
    }
  }

  /** Those that are open, or ended after this time. */
  public List<Episode> since(Instant time) {
    return where("(ended_at IS NULL OR ended_at > ?)", source, time);
  }

  /** Since when the source's alerts have been read without a break. */
  public Optional<Instant> watchedSince() {
    return watch().map(Watch::since);
  }

  /** Whether a slow reading has been passed by a newer one, which it must not undo. */
  static boolean overtaken(Instant at, Instant last) {
    return at.isBefore(last) && at.plus(LATE).isAfter(last);
  }

  private void open(Episode episode, Instant at) {
    // A source may date an alert from before the spell that it last ended, or by a clock that is
    // ahead.
    long lastEnd =
        sql.number(
            "SELECT MAX(ended_at) FROM signalbox_episodes WHERE source = ? AND fingerprint = ?",
            source,
            episode.fingerprint());
    sql.update(
        "INSERT INTO signalbox_episodes (id, source, fingerprint, labels, summary, state, started_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        sql.nextId("signalbox_episodes", at),
        source,
        episode.fingerprint(),
        episode.labels(),
        episode.summary(),
        episode.state(),
        Math.min(at.toEpochMilli(), Math.max(lastEnd, episode.start().toEpochMilli())));
  }

  private Optional<Watch> watch() {
    return sql.first(
        row -> new Watch(row.time("started_at"), row.time("read_at")),
        "SELECT * FROM signalbox_watches WHERE source = ?",
        source);
  }

  private List<Episode> where(String condition, Object... values) {
    return sql.list(
        row ->
            new Episode(
                row.text("fingerprint"),
                row.text("labels"),
                row.text("summary"),
                row.choice("state", Alerts.State.class),
                row.time("started_at"),
                row.timeOrNull("ended_at")),
        "SELECT * FROM signalbox_episodes WHERE source = ? AND " + condition,
        values);
  }
}
