package dev.signalbox.investigate;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.SourceRef;
import dev.signalbox.toolkit.SameAlerts;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Lists an alert once where one source declares that it covers another. */
final class Covered {
  private Covered() {}

  /**
   * Takes from each covered source the alerts that its coverer shows, and says how many. Only
   * sources that answered are in the map, so a coverer that is down hides nothing.
   */
  static Coverage remove(List<SourceRef<Alerts>> sources, Map<String, List<Alerts.Alert>> alerts) {
    Coverage notes = Coverage.COMPLETE;
    for (SourceRef<Alerts> coverer : sources) {
      List<Alerts.Alert> shown = alerts.get(coverer.name());
      if (shown == null) {
        continue;
      }
      for (String name : coverer.get().covers()) {
        List<Alerts.Alert> own =
            name.equals(coverer.name()) ? List.of() : alerts.getOrDefault(name, List.of());
        SameAlerts same =
            new SameAlerts(
                own.stream()
                    .filter(alert -> alert.state() != Alerts.State.PENDING)
                    .map(Alerts.Alert::labels)
                    .toList());
        Set<Map<String, String>> both =
            shown.stream()
                .flatMap(alert -> same.within(alert.labels()).stream())
                .collect(Collectors.toSet());
        if (!both.isEmpty()) {
          alerts.put(name, own.stream().filter(alert -> !both.contains(alert.labels())).toList());
          notes =
              notes.note(
                  "Alerts of \""
                      + name
                      + "\" that are listed and counted under \""
                      + coverer.name()
                      + "\" instead: "
                      + both.size()
                      + ".");
        }
      }
    }
    return notes;
  }
}
