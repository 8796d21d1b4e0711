package dev.signalbox.investigate.changed;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.toolkit.Severity;
import dev.signalbox.toolkit.series.Labels;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the alerts that began to fire in the window. */
record AlertReader(String source, Question question, Board board) {
  /** {@code covered} says that a source whose alerts this one also shows is read too. */
  void read(Alerts alerts, boolean covered) {
    Found<List<Alerts.Episode>> found;
    try {
      found = alerts.history(question.span());
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.NOT_CONFIGURED) {
        throw failure;
      }
      found = stillFiring(alerts.active());
      if (!covered) {
        board.missed(
            source,
            Coverage.Gap.PARTIAL,
            "it keeps no alert history, so alerts that have resolved were not seen.");
      }
    }
    board.covered(source, found.coverage());
    Map<Map<String, String>, List<Alerts.Episode>> byAlert =
        found.value().stream()
            .filter(episode -> board.admits(episode.labels()))
            .collect(Collectors.groupingBy(Alerts.Episode::labels));
    long standing = 0;
    for (List<Alerts.Episode> episodes : byAlert.values()) {
      List<Alerts.Episode> fresh =
          episodes.stream()
              .filter(episode -> episode.start().isAfter(question.split()))
              .sorted(Comparator.comparing(Alerts.Episode::start))
              .toList();
      if (!fresh.isEmpty()) {
        board.add(clue(fresh, episodes.size() - fresh.size()));
      } else if (episodes.stream().anyMatch(episode -> episode.end() == null)) {
        standing++;
      }
    }
    if (standing > 0) {
      board.note(
          "Source "
              + Labels.quote(source)
              + ": "
              + standing
              + " alert(s) fired throughout the window, which is no change. See get_active_alerts.");
    }
  }

  private Found<List<Alerts.Episode>> stillFiring(Found<List<Alerts.Alert>> active) {
    return new Found<>(
        active.value().stream()
            .filter(
                alert ->
                    alert.state() != Alerts.State.PENDING
                        && !alert.since().isAfter(question.window().end()))
            .map(alert -> new Alerts.Episode(alert.labels(), alert.since(), null))
            .toList(),
        active.coverage());
  }

  private Clue clue(List<Alerts.Episode> fresh, int earlier) {
    Map<String, String> labels = fresh.getFirst().labels();
    String name = labels.getOrDefault("alertname", "An alert");
    Severity severity = Severity.of(labels);
    double weight =
        (switch (severity) {
              case CRITICAL -> 1.5;
              case WARNING -> 1.1;
              case INFO -> 0.4;
            })
            * (earlier == 0 ? 1 : earlier == 1 ? 0.7 : 0.3);
    Instant onset = fresh.getFirst().start();
    Instant end = fresh.getLast().end();
    Map<String, String> identity = new HashMap<>(labels);
    identity
        .keySet()
        .removeIf(label -> !label.equals("alertname") && !question.groupBy().contains(label));
    String summary =
        name
            + " ("
            + severity.name().toLowerCase(Locale.ROOT)
            + ") fired"
            + (fresh.size() > 1 ? " " + fresh.size() + " times" : "")
            + Clue.during(onset, end)
            + (earlier > 0 ? "; it also fired in the baseline" : "");
    return new Clue(
        board.suspect(question.name(labels), source),
        Role.ALARM,
        name,
        weight,
        weight,
        onset,
        end,
        "",
        new Clue.Evidence(source, Clue.Kind.ALERT, summary, Labels.format(identity)));
  }
}
