package dev.signalbox.prometheus;

import dev.signalbox.api.Default;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the scrape targets declared of a metric. Where they disagree, the first is taken. */
record Metadata(
    @Default("unknown") String type, @Default("") String help, @Default("") String unit) {
  private static final List<String> SUFFIXES =
      List.of("_total", "_bucket", "_sum", "_count", "_info", "_created");

  /** The metadata of those of the names that have any, their own or their family's. */
  static Map<String, Metadata> of(Prometheus prometheus, Collection<String> names) {
    Set<String> wanted = new HashSet<>(names);
    names.forEach(name -> wanted.add(family(name)));
    Map<String, Metadata> declared = new HashMap<>();
    Prometheus.ENVELOPE.read(
        prometheus.http().get("/api/v1/metadata"),
        json -> {
          json.beginObject();
          for (String name = json.nextKey(); name != null; name = json.nextKey()) {
            if (wanted.contains(name)) {
              for (Metadata entry : json.read(Metadata[].class)) {
                declared.putIfAbsent(name, entry);
              }
            } else {
              json.skip();
            }
          }
        });
    Map<String, Metadata> found = new HashMap<>();
    for (String name : names) {
      Metadata family = declared.get(family(name));
      Metadata known =
          declared.containsKey(name) || family == null || family.type().equals("gauge")
              ? declared.get(name)
              : family;
      if (known != null) {
        found.put(name, known);
      }
    }
    return found;
  }

  private static String family(String name) {
    return SUFFIXES.stream()
        .filter(name::endsWith)
        .findFirst()
        .map(suffix -> name.substring(0, name.length() - suffix.length()))
        .orElse(name);
  }
}
