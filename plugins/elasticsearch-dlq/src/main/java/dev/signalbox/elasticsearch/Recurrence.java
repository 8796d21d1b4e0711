package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.logs.Levels;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the distinct traces that had one error, and classifies it by them. */
final class Recurrence {
  private static final Duration DAY = Duration.ofHours(24);
  private static final int DRAW = 2000;

  /** Each takes several clauses, of which a server allows 1,024. */
  private static final int MOST_EXCLUDED = 50;

  enum Classification {
    NOVEL,
    RECURRING,
    STORM,
    UNKNOWN
  }

  private final Settings settings;
  private final String traceId;
  private final Instant end;

  /** The latest time at which each trace had the error. */
  private final Map<String, Instant> traces = new HashMap<>();

  private @Nullable Instant firstSeen;
  private Cluster.Scan scan = new Cluster.Scan(null, Coverage.COMPLETE);

  /** Whether a draw found every trace of the storm window that the scan had not reached. */
  private boolean drewAll;

  private Recurrence(Settings settings, String traceId, Instant end) {
    this.settings = settings;
    this.traceId = traceId;
    this.end = end;
  }

  /**
   * Reads the lines that may be the error, and counts those that are.
   *
   * @param own the dead letter's own lines of it
   * @param end where both windows end, so that the class does not depend on when it is asked for
   */
  static Recurrence of(
      Elasticsearch source,
      String index,
      TextFields fields,
      String traceId,
      Sought sought,
      List<Document> own,
      Instant end,
      Call call) {
    Settings settings = source.settings();
    Recurrence recurrence = new Recurrence(settings, traceId, end);
    own.forEach(recurrence::add);
    // Where this trace logged it as an error, a warning that another trace survived is not the
    // same.
    boolean onlyErrors = own.stream().anyMatch(Document::isError);
    boolean byLevel = own.stream().anyMatch(line -> Levels.isError(line.writtenLevel()));
    Object query =
        Dsl.all(
            source.during(
                Window.ending(end, Collections.max(List.of(DAY, settings.stormWindow())))),
            sought.candidates().apply(fields),
            byLevel ? source.errorLines() : Dsl.ALL);
    Consumer<Document> sink =
        line -> {
          if ((!onlyErrors || line.isError()) && sought.test().test(line)) {
            recurrence.add(line);
          }
        };
    // The dead letter's own retries, however many, must not use up the scan.
    recurrence.scan =
        source
            .cluster()
            .scan(
                index, query, Dsl.all(query, Dsl.not(Trace.query(settings, traceId))), call, sink);
    if (recurrence.scan.stoppedAt() != null) {
      recurrence.lookFurther(source, index, query, sink);
    }
    return recurrence;
  }

  /**
   * Looks among the lines that the scan left for the first one, and for a storm that the retries of
   * a few traces hide.
   */
  private void lookFurther(
      Elasticsearch source, String index, Object query, Consumer<Document> sink) {
    if (!isStorm()) {
      List<Object> known =
          traces.keySet().stream()
              .limit(MOST_EXCLUDED)
              .map(id -> Trace.query(settings, id))
              .toList();
      Object others =
          Dsl.all(
              query,
              source.during(Window.ending(end, settings.stormWindow())),
              Dsl.not(Dsl.any(known)));
      drewAll =
          read(source, index, new Search(others, DRAW).atRandom(settings.timeField()), sink)
              <= DRAW;
    }
    Object inDay = Dsl.all(query, source.during(Window.ending(end, DAY)));
    read(
        source, index, new Search(inDay, DRAW).oldestFirst(settings.timeField()).uncounted(), sink);
  }

  private long read(Elasticsearch source, String index, Search search, Consumer<Document> sink) {
    Searched searched = source.cluster().search(index, search.only(settings.lineFields()), sink);
    scan = new Cluster.Scan(scan.stoppedAt(), scan.coverage().and(searched.coverage()));
    return searched.total();
  }

  private void add(Document error) {
    List<String> ids = error.traceIds();
    Instant time = error.time();
    if (!time.isAfter(end)) {
      traces.merge(
          ids.contains(traceId) ? traceId : ids.isEmpty() ? error.id() : ids.getFirst(),
          time,
          (a, b) -> a.isAfter(b) ? a : b);
      if (within(DAY, time) && (firstSeen == null || time.isBefore(firstSeen))) {
        firstSeen = time;
      }
    }
  }

  long inStormWindow() {
    return count(settings.stormWindow());
  }

  long inDay() {
    return count(DAY);
  }

  @Nullable Instant firstSeen() {
    return firstSeen;
  }

  @Nullable Instant lastSeen() {
    return traces.values().stream()
        .filter(time -> within(DAY, time))
        .max(Instant::compareTo)
        .orElse(null);
  }

  Coverage coverage() {
    if (scan.stoppedAt() != null) {
      return scan.coverage()
          .and(
              Searched.partial(
                  "the error has so many lines that only those since "
                      + scan.stoppedAt()
                      + ", and a sample of the earlier, were read"));
    }
    return inDay() > 0 || !scan.coverage().isComplete()
        ? scan.coverage()
        : scan.coverage()
            .note(
                "No line, not even one of this trace, has this error_type in the 24 hours to "
                    + end
                    + ". Check its spelling, or leave it out.");
  }

  /** Lines that were not read can only raise a count, so they leave a storm a storm. */
  Classification classify() {
    if (isStorm()) {
      return Classification.STORM;
    }
    Instant readSince = requireNonNullElse(scan.stoppedAt(), Instant.MIN);
    if (!scan.coverage().isComplete() || (!drewAll && within(settings.stormWindow(), readSince))) {
      return Classification.UNKNOWN;
    }
    if (traces.entrySet().stream()
        .anyMatch(trace -> !trace.getKey().equals(traceId) && within(DAY, trace.getValue()))) {
      return Classification.RECURRING;
    }
    return inDay() == 0 || within(DAY, readSince) ? Classification.UNKNOWN : Classification.NOVEL;
  }

  private boolean isStorm() {
    return inStormWindow() > settings.recurringMaxCount();
  }

  private long count(Duration span) {
    return traces.values().stream().filter(time -> within(span, time)).count();
  }

  private boolean within(Duration span, Instant time) {
    return !time.isBefore(end.minus(span));
  }
}
