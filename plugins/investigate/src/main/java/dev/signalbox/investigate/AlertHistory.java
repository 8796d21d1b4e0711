package dev.signalbox.investigate;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Registry;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.Phrases;
import dev.signalbox.toolkit.Severity;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Steps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code get_alert_history}. */
final class AlertHistory {
  private static final int AT_ONCE = 64;
  private static final int MOST_ALERTS = 50;
  private static final int MOST_EPISODES = 10;

  /** An alert flaps if it starts this often within {@link #FLAP_SPAN}. */
  private static final int FLAPS = 3;

  private static final Duration FLAP_SPAN = Duration.ofHours(1);

  private static final Comparator<Alert> WORST_FIRST =
      Comparator.<Alert, Severity>comparing(alert -> Severity.of(alert.labels()))
          .thenComparing(alert -> alert.episodes().getFirst().end() != null)
          .thenComparing(alert -> !alert.flapping())
          .thenComparing(Comparator.comparing(Alert::firedFor).reversed())
          .thenComparing(Alert::name)
          .thenComparing(alert -> Labels.format(alert.labels()));

  record Arguments(
      @Doc("One source's name; default all") @Nullable String source,
      @Doc("Default 24h before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Label matchers, such as {alertname=\"DiskFull\"}") @Nullable String match) {}

  record Episode(
      @Doc("Cut to the window") Instant start,
      @Doc("Null if it still fired at the window's end") @Nullable Instant end) {}

  record Alert(
      String source,
      String name,
      Map<String, String> labels,
      @Doc("It started three times within an hour") boolean flapping,
      Duration firedFor,
      int episodesTotal,
      @Sparse int episodesOmitted,
      @Doc("Newest first") List<Episode> episodes) {}

  record Unread(String source, String error) {}

  record Result(
      Instant start,
      Instant end,
      @Doc("Over the sources that were read") int alertsTotal,
      @Sparse int alertsOmitted,
      List<Alert> alerts,
      List<Unread> sourcesUnread) {}

  private AlertHistory() {}

  static void register(Registry registry) {
    registry.tool(
        Tool.reading(
                "get_alert_history",
                "Which alerts fired from when to when, and which are flapping, worst first. For the present use get_active_alerts."
                    + Phrases.TOTALS)
            .of(Arguments.class, Result.class, AlertHistory::answer));
  }

  private static Answer<Result> answer(Arguments arguments, Call call) {
    // A source has nothing for the future, which would read as every alert having ended.
    Instant end =
        arguments.end() == null || arguments.end().isAfter(call.now())
            ? call.now()
            : arguments.end();
    Window window =
        Steps.onSeconds(Window.of(arguments.start(), end, Duration.ofDays(1), call.now()));
    Match match = Match.parse(arguments.match());
    List<SourceRef<Alerts>> sources = call.sources(Alerts.class, arguments.source());
    List<Attempt<Found<List<Alerts.Episode>>>> attempts =
        call.each(sources, AT_ONCE, source -> source.get().history(window));
    List<Alert> alerts = new ArrayList<>();
    List<Unread> unread = new ArrayList<>();
    Coverage coverage = Coverage.COMPLETE;
    int seen = 0;
    for (int i = 0; i < sources.size(); i++) {
      String source = sources.get(i).name();
      try {
        Found<List<Alerts.Episode>> found = attempts.get(i).get();
        found.value().stream()
            .filter(episode -> match.matches(episode.labels()))
            .collect(Collectors.groupingBy(Alerts.Episode::labels))
            .forEach((labels, episodes) -> alerts.add(alert(source, labels, episodes, window)));
        seen += found.value().size();
        coverage = coverage.and(found.coverage());
      } catch (Failure failure) {
        unread.add(new Unread(source, failure.getMessage()));
        coverage =
            coverage.and(
                Coverage.lacking(
                    Coverage.Gap.PARTIAL, "The history of \"" + source + "\" is unknown."));
      }
    }
    if (unread.size() == sources.size()) {
      attempts.getFirst().get();
    }
    int omitted = Math.max(0, alerts.size() - MOST_ALERTS);
    if (omitted > 0) {
      coverage = coverage.note("Give match or a shorter window to see the other alerts.");
    }
    if (alerts.isEmpty()) {
      coverage =
          coverage.note(
              seen == 0
                  ? "No alert fired in the history that was read."
                  : "None of the window's "
                      + seen
                      + " episodes fits match; leave it out to see their labels.");
    }
    return Answer.of(
            new Result(
                window.start(),
                window.end(),
                alerts.size(),
                omitted,
                alerts.stream().sorted(WORST_FIRST).limit(MOST_ALERTS).toList(),
                unread))
        .with(coverage);
  }

  private static Alert alert(
      String source, Map<String, String> labels, List<Alerts.Episode> all, Window window) {
    List<Episode> episodes =
        all.stream()
            .map(episode -> new Episode(episode.start(), episode.end()))
            .sorted(Comparator.comparing(Episode::start).reversed())
            .toList();
    return new Alert(
        source,
        labels.getOrDefault("alertname", ""),
        Labels.without(labels, Set.of("alertname")),
        IntStream.range(FLAPS - 1, episodes.size())
            .anyMatch(
                i ->
                    !episodes
                        .get(i)
                        .start()
                        .plus(FLAP_SPAN)
                        .isBefore(episodes.get(i - FLAPS + 1).start())),
        episodes.stream()
            .map(
                episode ->
                    Duration.between(
                        episode.start(), requireNonNullElse(episode.end(), window.end())))
            .reduce(Duration.ZERO, Duration::plus),
        episodes.size(),
        Math.max(0, episodes.size() - MOST_EPISODES),
        episodes.stream().limit(MOST_EPISODES).toList());
  }
}
