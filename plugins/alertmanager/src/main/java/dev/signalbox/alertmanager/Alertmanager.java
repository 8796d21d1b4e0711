package dev.signalbox.alertmanager;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Http;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One Alertmanager, which knows what is silenced or inhibited and keeps no history. */
record Alertmanager(Http http, Cleaner cleaner, Settings settings) implements Alerts {
  record Settings(
      @Doc(
              "Sources that send their alerts here; an alert that both show is listed once, under this one")
          @Default("[]")
          List<String> covers,
      @Doc(
              "How long after its start it may still lack alerts, which senders repeat only now and then")
          @Default("2m")
          Duration warmUp) {}

  private record Entry(
      Map<String, String> labels,
      @Default("{}") Map<String, String> annotations,
      Instant startsAt,
      Standing status) {}

  private record Standing(
      @Default("[]") List<String> silencedBy,
      @Default("[]") List<String> inhibitedBy,
      String state) {}

  /** {@code uptime} is the time at which it started. */
  private record Status(Version versionInfo, Instant uptime) {
    record Version(String version) {}
  }

  @Override
  public Found<List<Alert>> active() {
    List<Alert> alerts =
        http.get("/api/v2/alerts").stream(
            json -> {
              List<Alert> all = new ArrayList<>();
              json.beginArray();
              while (json.hasNext()) {
                all.add(alert(json.read(Entry.class)));
              }
              return all;
            });
    return new Found<>(alerts, warmth());
  }

  @Override
  public List<String> covers() {
    return settings.covers();
  }

  @Override
  public Optional<Probe> probe() {
    Reply reply = status();
    return Optional.of(
        new Probe(
            "Alertmanager " + reply.as(Status.class).versionInfo().version(),
            reply.date().orElse(null)));
  }

  /** Alertmanager forgets its alerts when it restarts, and that must not read as their end. */
  private Coverage warmth() {
    if (settings.warmUp().isZero()) {
      return Coverage.COMPLETE;
    }
    try {
      Reply reply = status();
      Instant started = reply.as(Status.class).uptime();
      return reply.date().orElseGet(Instant::now).isBefore(started.plus(settings.warmUp()))
          ? Coverage.lacking(
              Coverage.Gap.PARTIAL,
              "Alertmanager started at "
                  + started.truncatedTo(ChronoUnit.SECONDS)
                  + " and may not have been sent every alert again yet.")
          : Coverage.COMPLETE;
    } catch (Failure failure) {
      return Coverage.lacking(
          Coverage.Gap.PARTIAL,
          "Alertmanager may have just restarted and lack alerts; its status is unknown: "
              + failure.what());
    }
  }

  private Reply status() {
    return http.get("/api/v2/status").send();
  }

  private Alert alert(Entry entry) {
    Map<String, String> annotations = new LinkedHashMap<>(entry.annotations());
    annotations.replaceAll(cleaner::clean);
    Standing standing = entry.status();
    // What is suppressed and not inhibited has a silence, or is muted by a time interval.
    State held =
        standing.silencedBy().isEmpty() && !standing.inhibitedBy().isEmpty()
            ? State.INHIBITED
            : State.SILENCED;
    return new Alert(
        entry.labels(),
        annotations,
        standing.state().equals("suppressed") ? held : State.FIRING,
        entry.startsAt());
  }
}
