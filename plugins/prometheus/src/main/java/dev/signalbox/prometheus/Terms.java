package dev.signalbox.prometheus;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Metrics.Measure;
import dev.signalbox.api.Metrics.Metric;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes the PromQL that turns a metric into signals.
 *
 * @param names the series names that the server has
 * @param failures for a name whose status label shows failures, the matcher that picks them
 * @param modes whether CPU time is labelled by mode, and so may include idleness
 */
record Terms(
    Set<String> names,
    Map<String, String> failures,
    List<String> matchers,
    List<String> by,
    boolean modes,
    Duration step) {
  /**
   * One measure of one metric. The expression takes further matchers, to narrow it to one group.
   */
  record Term(Metric metric, Measure measure, Function<List<String>, String> expression) {}

  /** The measures of a metric, with rates over the given range. */
  List<Term> of(Metric metric, Duration range) {
    String name = metric.name();
    String over = "[" + range.toSeconds() + "s]";
    List<Term> terms = new ArrayList<>();
    switch (metric.type()) {
      case GAUGE, UNKNOWN -> {
        // With a step longer than a scrape, single samples would skip what lies between them.
        boolean coarse = step.toSeconds() > 60;
        terms.add(
            new Term(
                metric,
                Measure.LEVEL,
                group ->
                    grouped(
                        "avg",
                        coarse
                            ? "avg_over_time(" + select(name, group) + over + ")"
                            : select(name, group))));
      }
      case COUNTER -> counted(metric, name, over, terms);
      case HISTOGRAM -> observed(metric, over, terms);
    }
    return terms;
  }

  private void counted(Metric metric, String name, String over, List<Term> terms) {
    terms.add(new Term(metric, Measure.RATE, group -> rate(name, group, over)));
    String failed = failures.get(name);
    if (failed != null) {
      // A group that has never failed has no such series, and its ratio is zero.
      terms.add(
          new Term(
              metric,
              Measure.ERROR_RATIO,
              group -> {
                String all = rate(name, group, over);
                return "("
                    + rate(name, with(group, failed), over)
                    + " or 0 * "
                    + all
                    + ") / "
                    + all;
              }));
    }
  }

  private void observed(Metric metric, String over, List<Term> terms) {
    String name = metric.name();
    if (names.contains(name + "_sum") && names.contains(name + "_count")) {
      counted(metric, name + "_count", over, terms);
      terms.add(
          new Term(
              metric,
              Measure.OBSERVED,
              group ->
                  rate(name + "_sum", group, over) + " / " + rate(name + "_count", group, over)));
    } else if (names.contains(name + "_bucket")) {
      Terms buckets = new Terms(names, failures, matchers, with(by, "le"), modes, step);
      terms.add(
          new Term(
              metric,
              Measure.RATE,
              group -> rate(name + "_bucket", with(group, "le=\"+Inf\""), over)));
      terms.add(
          new Term(
              metric,
              Measure.OBSERVED,
              group ->
                  "histogram_quantile(0.9, " + buckets.rate(name + "_bucket", group, over) + ")"));
    } else {
      terms.add(
          new Term(
              metric, Measure.RATE, group -> "histogram_count(" + rate(name, group, over) + ")"));
      terms.add(
          new Term(
              metric,
              Measure.OBSERVED,
              group ->
                  "histogram_sum("
                      + rate(name, group, over)
                      + ") / histogram_count("
                      + rate(name, group, over)
                      + ")"));
    }
  }

  /** The matchers that pick the group with these labels. */
  List<String> group(Map<String, String> labels) {
    return by.stream()
        .map(label -> Labels.name(label) + "=" + Labels.quote(labels.getOrDefault(label, "")))
        .toList();
  }

  private String rate(String name, List<String> group, String over) {
    return grouped(
        "sum",
        "rate("
            + select(name, modes && name.contains("cpu") ? with(group, "mode!=\"idle\"") : group)
            + over
            + ")");
  }

  private String grouped(String aggregate, String inner) {
    return aggregate
        + (by.isEmpty() ? "" : by.stream().map(Labels::name).collect(joining(",", " by (", ") ")))
        + "("
        + inner
        + ")";
  }

  private String select(String name, List<String> group) {
    // A name with no underscore or colon might be a keyword, such as "on" or "inf".
    boolean bare =
        name.equals("up")
            || (Labels.name(name.replace(':', '_')).charAt(0) != '"'
                && (name.contains("_") || name.contains(":"))
                && !name.startsWith("group_"));
    List<String> all =
        new ArrayList<>(bare ? List.of() : List.of(Labels.NAME + "=" + Labels.quote(name)));
    all.addAll(matchers);
    all.addAll(group);
    return (bare ? name : "") + (all.isEmpty() ? "" : "{" + String.join(",", all) + "}");
  }

  private static List<String> with(List<String> list, String more) {
    return Stream.concat(list.stream(), Stream.of(more)).toList();
  }
}
