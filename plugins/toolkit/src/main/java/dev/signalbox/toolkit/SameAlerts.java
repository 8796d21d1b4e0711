package dev.signalbox.toolkit;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Recognises alerts that come back with more labels, as they do from an Alertmanager or a long-term
 * store once a server's external labels are on them.
 */
public final class SameAlerts {
  private final Set<Map<String, String>> known;
  private final List<Set<String>> shapes;

  /** Knows the alerts that have these labels. */
  public SameAlerts(Collection<Map<String, String>> alerts) {
    known = new HashSet<>(alerts);
    shapes =
        known.stream()
            .map(Map::keySet)
            .distinct()
            .sorted(Comparator.comparingInt(names -> -names.size()))
            .toList();
  }

  /** The known alert with the most labels, all of which are among these. */
  public Optional<Map<String, String>> within(Map<String, String> labels) {
    for (Set<String> names : shapes) {
      Map<String, String> part = new HashMap<>(labels);
      part.keySet().retainAll(names);
      if (part.size() == names.size() && known.contains(part)) {
        return Optional.of(part);
      }
    }
    return Optional.empty();
  }
}
