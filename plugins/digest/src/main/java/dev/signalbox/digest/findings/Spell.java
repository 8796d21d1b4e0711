package dev.signalbox.digest.findings;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.SameAlerts;
import dev.signalbox.toolkit.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One episode of an alert, from the archive or from a source's history.
 *
 * @param end null while it is open
 */
public record Spell(
    Map<String, String> labels,
    String summary,
    Alerts.State state,
    Instant start,
    @Nullable Instant end) {
  public String name() {
    return labels.getOrDefault("alertname", "An unnamed alert");
  }

  /** Someone has already dealt with an alert that is silenced or inhibited. */
  Severity severity() {
    return state == Alerts.State.FIRING ? Severity.of(labels) : Severity.INFO;
  }

  Duration lengthIn(Window window) {
    Instant from = Collections.max(List.of(start, window.start()));
    Instant to = Collections.min(List.of(requireNonNullElse(end, window.end()), window.end()));
    return from.isBefore(to) ? Duration.between(from, to) : Duration.ZERO;
  }

  /**
   * Joins the two accounts. The archive alone says what is open; the history adds what began and
   * ended while nobody looked.
   */
  public static List<Spell> join(List<Spell> recorded, List<Spell> history, Instant now) {
    Map<Map<String, String>, List<Spell>> known =
        recorded.stream()
            .collect(
                Collectors.groupingBy(
                    Spell::labels, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)));
    SameAlerts same = new SameAlerts(known.keySet());
    List<Spell> unseen = new ArrayList<>();
    for (Spell told : history) {
      Map<String, String> labels = same.within(told.labels()).orElse(told.labels());
      List<Spell> own = known.getOrDefault(labels, List.of());
      Spell first =
          own.stream()
              .filter(spell -> spell.overlaps(told, now))
              .min(Comparator.comparing(Spell::start))
              .orElse(null);
      if (first == null) {
        unseen.add(new Spell(labels, "", told.state(), told.start(), told.end()));
      } else if (told.start().isBefore(first.start())) {
        // A source that restarts dates its active alerts anew.
        own.set(
            own.indexOf(first),
            new Spell(labels, first.summary(), first.state(), told.start(), first.end()));
      }
    }
    return Stream.concat(known.values().stream().flatMap(List::stream), unseen.stream()).toList();
  }

  private boolean overlaps(Spell other, Instant now) {
    return !start.isAfter(requireNonNullElse(other.end, now))
        && !other.start.isAfter(requireNonNullElse(end, now));
  }
}
