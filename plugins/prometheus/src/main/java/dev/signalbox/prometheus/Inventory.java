package dev.signalbox.prometheus;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Metrics.Metric;
import dev.signalbox.toolkit.series.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a server which metrics and labels it has within a scope, in a handful of requests to its
 * index.
 */
final class Inventory {
  private static final Pattern FAILED =
      Pattern.compile(
          "(?i)5(\\d\\d|xx)|err(or)?|fail(ed|ure)?|server_error|timeout|internal|unavailable|deadline_?exceeded|status_code_error");
  private static final List<String> STATUS_LABELS =
      List.of(
          "code",
          "status",
          "status_code",
          "statusCode",
          "http_status",
          "http_code",
          "http_status_code",
          "http_response_status_code",
          "http.response.status_code",
          "response_code",
          "grpc_code",
          "grpc_status",
          "status_class",
          "outcome",
          "result");

  private final Prometheus prometheus;
  private final Metrics.Scope scope;
  private final List<String> matchers;
  private Coverage coverage = Coverage.COMPLETE;

  private Inventory(Prometheus prometheus, Metrics.Scope scope) {
    this.prometheus = prometheus;
    this.scope = scope;
    matchers =
        scope.match().stream()
            .map(
                match ->
                    Labels.name(match.label()) + match.operator() + Labels.quote(match.value()))
            .toList();
  }

  static Found<Metrics.Survey> survey(Prometheus prometheus, Metrics.Scope scope) {
    return new Inventory(prometheus, scope).take();
  }

  private Found<Metrics.Survey> take() {
    // A selector of negative matchers alone is refused.
    String any = matchers.isEmpty() ? null : Labels.NAME + "!=\"\"";
    Set<String> names = values(Labels.NAME, any);
    Set<String> labels = values(null, any);
    Map<String, String> failures = new HashMap<>();
    for (String label : STATUS_LABELS) {
      String bad =
          !labels.contains(label)
              ? ""
              : values(label, any).stream()
                  .filter(FAILED.asMatchPredicate())
                  .map(value -> value.startsWith("5") ? "5.." : value)
                  .distinct()
                  .collect(joining("|"));
      if (!bad.isEmpty()) {
        String failed = Labels.name(label) + "=~" + Labels.quote(bad);
        values(Labels.NAME, failed).forEach(name -> failures.putIfAbsent(name, failed));
      }
    }
    List<String> by =
        new ArrayList<>(telling(scope.groupBy().stream().filter(labels::contains).toList(), any));
    scope.keep().stream()
        .filter(label -> labels.contains(label) && !by.contains(label))
        .forEach(by::add);
    Terms terms = new Terms(names, failures, matchers, by, labels.contains("mode"), scope.step());
    return new Found<>(new Sweep(prometheus, scope, metrics(names), terms), coverage);
  }

  private List<String> telling(List<String> present, @Nullable String any) {
    List<String> telling = new ArrayList<>();
    for (String label : present) {
      boolean finest = label.equals(scope.groupBy().getLast());
      if (present.size() > 1 && (!finest || telling.isEmpty()) && values(label, any).size() > 1) {
        telling.add(label);
      }
    }
    return telling.isEmpty() ? present : telling;
  }

  private Set<String> values(@Nullable String label, @Nullable String matcher) {
    List<String> match =
        matcher == null
            ? List.of()
            : List.of(
                Stream.concat(matchers.stream(), Stream.of(matcher))
                    .collect(joining(",", "{", "}")));
    Set<String> values = new TreeSet<>();
    coverage =
        coverage.and(
            Prometheus.ENVELOPE.list(
                prometheus.labels(label, match, scope.window().start(), scope.window().end()),
                String.class,
                values::add));
    return values;
  }

  private List<Metric> metrics(Set<String> names) {
    Map<String, Metadata> declared;
    try {
      declared = Metadata.of(prometheus, names);
    } catch (Failure notEveryServerHasIt) {
      declared = Map.of();
    }
    Map<String, Metric> metrics = new TreeMap<>();
    for (String name : names) {
      String family = name.replaceFirst("_(bucket|sum|count|created)$", "");
      boolean observed =
          names.contains(family + "_bucket")
              || (names.contains(family + "_sum") && names.contains(family + "_count"));
      if (observed) {
        metrics.put(family, new Metric(family, Metrics.Type.HISTOGRAM));
      } else if (!name.matches("ALERTS(_FOR_STATE)?|.*_(created|info)")) {
        Metadata metadata = declared.get(name);
        metrics.put(name, new Metric(name, type(name, metadata == null ? "" : metadata.type())));
      }
    }
    return List.copyOf(metrics.values());
  }

  private static Metrics.Type type(String name, String declared) {
    return switch (declared) {
      case "counter" -> Metrics.Type.COUNTER;
      case "gauge" -> Metrics.Type.GAUGE;
      case "histogram" -> Metrics.Type.HISTOGRAM;
      // A recording rule's name has colons, and keeps the _total of the counter whose rate it is.
      default ->
          name.endsWith("_total") && !name.contains(":")
              ? Metrics.Type.COUNTER
              : Metrics.Type.UNKNOWN;
    };
  }
}
