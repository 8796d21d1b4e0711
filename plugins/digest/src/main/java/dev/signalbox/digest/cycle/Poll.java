package dev.signalbox.digest.cycle;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Text;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Episodes;
import dev.signalbox.digest.archive.Fingerprint;
import dev.signalbox.digest.archive.Health;
import dev.signalbox.digest.settings.Sections;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at sources as they are now, and records their health and alert episodes. */
public record Poll(PluginContext context, Supplier<Sections> settings, Archive archive) {
  /** How many sources are read at once. */
  public static final int WIDTH = 64;

  /** A restart may take this long without breaking the watch on a source's alerts. */
  private static final Duration RESTART = Duration.ofMinutes(3);

  /**
   * One look at a source.
   *
   * @param down why its probe failed, if it did
   * @param active null if it knows no alerts
   */
  record Look(@Nullable Failure down, @Nullable Attempt<Found<List<Alerts.Alert>>> active) {}

  /** Each source is recorded as soon as it has answered. */
  public void all(Call call) {
    call.each(call.sources(), WIDTH, source -> look(source, call)).forEach(Attempt::get);
    archive.change(
        sql ->
            new Health(sql)
                .prune(call.now(), Duration.ofDays(settings.get().sourceHealth().retentionDays())));
  }

  Look look(SourceRef<Source> source, Call call) {
    boolean alerting = source.failure().isEmpty() && source.get() instanceof Alerts;
    List<Supplier<Found<List<Alerts.Alert>>>> reads =
        List.of(
            () -> {
              source.probe();
              return Found.whole(List.of());
            },
            () -> ((Alerts) source.get()).active());
    List<Attempt<Found<List<Alerts.Alert>>>> attempts =
        call.each(reads.subList(0, alerting ? 2 : 1), 2, Supplier::get);
    Look look =
        new Look(
            attempts.getFirst() instanceof Attempt.Failed<?>(Failure failure) ? failure : null,
            alerting ? attempts.getLast() : null);
    Duration patience = settings.get().sourceHealth().freshFor().plus(RESTART);
    archive.change(
        sql -> {
          new Health(sql)
              .record(
                  new Health.Check(
                      source.name(),
                      source.type(),
                      look.down() == null ? null : context.cleaner().clean(look.down().what()),
                      call.now()));
          if (look.active()
              instanceof Attempt.Done<Found<List<Alerts.Alert>>>(Found<List<Alerts.Alert>> found)) {
            new Episodes(sql, source.name())
                .observe(
                    found.value().stream()
                        .filter(alert -> alert.state() != Alerts.State.PENDING)
                        .map(this::episode)
                        .toList(),
                    found.coverage().isComplete(),
                    call.now(),
                    patience);
          }
        });
    return look;
  }

  /** Labels as they may be stored and sent. */
  Map<String, String> masked(Map<String, String> labels) {
    Cleaner cleaner = context.cleaner();
    Map<String, String> masked = new TreeMap<>();
    labels.forEach((name, value) -> masked.put(cleaner.clean(name), cleaner.clean(name, value)));
    return masked;
  }

  private Episodes.Episode episode(Alerts.Alert alert) {
    String summary =
        Stream.of("summary", "description", "message")
            .filter(alert.annotations()::containsKey)
            .findFirst()
            .map(alert.annotations()::get)
            .orElse("");
    return new Episodes.Episode(
        Fingerprint.of(alert.labels()),
        context.json().write(masked(alert.labels())),
        Text.shorten(context.cleaner().clean(summary), 300),
        alert.state(),
        alert.since(),
        null);
  }
}
