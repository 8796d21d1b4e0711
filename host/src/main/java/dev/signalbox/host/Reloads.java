package dev.signalbox.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How often {@code serve} has followed a change. */
public final class Reloads {
  /**
   * One counter.
   *
   * @param kind {@code plugins} or {@code settings}
   * @param outcome {@code loaded} or {@code failed}
   */
  public record Count(String kind, String outcome, long total) {}

  enum Kind {
    PLUGINS,
    SETTINGS
  }

  private final Map<Kind, Long> loaded = new ConcurrentHashMap<>();
  private final Map<Kind, Long> failed = new ConcurrentHashMap<>();

  void count(Kind kind, boolean worked) {
    (worked ? loaded : failed).merge(kind, 1L, Long::sum);
  }

  /** Every counter, those at zero included. */
  public List<Count> counts() {
    List<Count> counts = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      String name = kind.name().toLowerCase(Locale.ROOT);
      counts.add(new Count(name, "loaded", loaded.getOrDefault(kind, 0L)));
      counts.add(new Count(name, "failed", failed.getOrDefault(kind, 0L)));
    }
    return counts;
  }
}
