package dev.signalbox.toolkit.query;

import dev.signalbox.api.Metrics;
import dev.signalbox.toolkit.series.Labels;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The queries that an operator names in a source's settings. */
public final class NamedQueries {
  private NamedQueries() {}

  /** Refuses, as a settings record does, a name that is given twice. */
  public static void check(List<Metrics.Query> queries) {
    Set<String> names = new HashSet<>();
    for (Metrics.Query query : queries) {
      if (!names.add(query.name())) {
        throw new IllegalArgumentException(
            "two queries have the same name, " + Labels.quote(query.name()));
      }
    }
  }
}
