package dev.signalbox.tempo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Text;
import dev.signalbox.tempo.Trace.Node;
import dev.signalbox.toolkit.logs.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A trace as text: where it failed, where its time went, and then its tree. */
record TraceReport(String id, Trace trace) {
  private static final int TREE_BYTES = 5000;
  private static final int MOST_FAILURES = 5;
  private static final int MOST_WAITS = 6;

  Text text(int budget) {
    List<String> rows = new ArrayList<>(failures());
    rows.addAll(criticalPath());
    rows.add("Spans (start, duration, id; * is on the critical path):");
    int used = rows.stream().mapToInt(row -> row.getBytes(UTF_8).length + 1).sum();
    rows.addAll(new SpanTree(trace).rows(Math.min(TREE_BYTES, budget * 3 / 4 - used)));
    return Text.rows(heading(), rows, "rows")
        .outOf(rows.size(), "Find particular spans with tempo_search_traces.");
  }

  private String heading() {
    long failed = trace.nodes().stream().filter(Node::failed).count();
    long orphans = trace.roots().stream().filter(root -> !root.span.parentId().isEmpty()).count();
    return "Trace "
        + id
        + ": "
        + counted(trace.nodes().size(), "span")
        + " in "
        + counted(
            trace.nodes().stream().map(node -> node.span.service()).distinct().count(), "service")
        + ", "
        + Nanos.format(trace.end() - trace.start())
        + " from "
        + Instant.EPOCH.plusNanos(trace.start())
        + ", "
        + (failed == 0 ? "none" : failed)
        + " failed."
        + (orphans == 0
            ? ""
            : " It is incomplete: "
                + (orphans == trace.roots().size() ? "it has no root span, and " : "")
                + "the parent of "
                + counted(orphans, "span")
                + " is missing.");
  }

  /** Those that failed their caller come first, since the others were survived. */
  private List<String> failures() {
    List<List<Node>> kinds =
        alike(
            trace.nodes().stream()
                .filter(Node::isOrigin)
                .sorted(
                    Comparator.<Node, Boolean>comparing(
                            node -> node.parent != null && !node.parent.failed())
                        .thenComparing(node -> !node.critical)
                        .thenComparingLong(node -> node.span.start())),
            node -> node.span.title() + "\n" + Signature.of(requireNonNull(node.span.failure())));
    List<String> rows = new ArrayList<>();
    for (List<Node> kind : kinds.subList(0, Math.min(kinds.size(), MOST_FAILURES))) {
      Span first = kind.getFirst().span;
      rows.add(
          "  "
              + first.title()
              + " "
              + first.id()
              + " at +"
              + Nanos.format(first.start() - trace.start())
              + SpanTree.failure(first)
              + (first.details().isEmpty() ? "" : " " + first.details())
              + (kind.size() == 1 ? "" : " (and " + (kind.size() - 1) + " like it)"));
    }
    if (kinds.size() > MOST_FAILURES) {
      rows.add(
          "  and "
              + counted(kinds.stream().skip(MOST_FAILURES).mapToLong(List::size).sum(), "more span")
              + " that failed in other ways");
    }
    if (!rows.isEmpty()) {
      rows.addFirst("Failed, with no failure below them:");
    }
    return rows;
  }

  private List<String> criticalPath() {
    List<List<Node>> kinds =
        alike(
                trace.nodes().stream().filter(node -> node.ownCritical > 0),
                node -> node.span.title())
            .stream()
            .sorted(Comparator.comparingLong(TraceReport::waited).reversed())
            .toList();
    long whole = kinds.stream().mapToLong(TraceReport::waited).sum();
    List<String> rows = new ArrayList<>();
    for (List<Node> kind : kinds.subList(0, Math.min(kinds.size(), MOST_WAITS))) {
      rows.add(
          "  "
              + share(waited(kind), whole)
              + " "
              + kind.getFirst().span.title()
              + (kind.size() == 1 ? "" : " ×" + kind.size()));
    }
    if (kinds.size() > MOST_WAITS) {
      rows.add(
          "  "
              + share(kinds.stream().skip(MOST_WAITS).mapToLong(TraceReport::waited).sum(), whole)
              + " in "
              + counted(kinds.size() - MOST_WAITS, "other operation"));
    }
    if (!rows.isEmpty()) {
      rows.addFirst("Critical path, by the time spent in each operation itself:");
    }
    return rows;
  }

  private static String share(long nanos, long whole) {
    return Nanos.format(nanos) + " (" + Math.round(100.0 * nanos / whole) + "%)";
  }

  private static long waited(List<Node> nodes) {
    return nodes.stream().mapToLong(node -> node.ownCritical).sum();
  }

  /** Groups with the same key, in the order of their first members. */
  static List<List<Node>> alike(Stream<Node> nodes, Function<Node, Object> key) {
    return List.copyOf(
        nodes
            .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
            .values());
  }

  static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
