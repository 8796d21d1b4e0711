package dev.signalbox.tempo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Text;
import dev.signalbox.tempo.Trace.Node;
import dev.signalbox.toolkit.series.Labels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The span tree within a size. Siblings of one name and outcome share a row, under which stand the
 * children of the one that matters most. Rows are let in by importance, and every span left out is
 * counted where it would have been.
 */
final class SpanTree {
  private static final int DEEPEST_INDENT = 12;
  private static final int LONGEST_DETAILS = 120;
  private static final int LEFT_OUT_ROW = 48;

  /** Failures, then the critical path, then the rest; the longest first within each. */
  private static final Comparator<Node> IMPORTANCE =
      Comparator.<Node, Boolean>comparing(node -> !(node.failed() || node.failureBelow))
          .thenComparing(node -> !node.critical)
          .thenComparingLong(node -> -node.span.duration());

  /** Siblings that share a row, the most important first. */
  private static final class Row {
    private final List<Node> members;
    private final int depth;
    private final @Nullable Row above;
    private final List<Row> below = new ArrayList<>();

    Row(List<Node> members, @Nullable Row above) {
      this.members = members;
      this.above = above;
      this.depth = above == null ? -1 : above.depth + 1;
    }

    Node first() {
      return members.getFirst();
    }

    long spans() {
      return members.stream().mapToLong(node -> node.size).sum();
    }
  }

  private final Trace trace;
  private final long start;

  SpanTree(Trace trace) {
    this.trace = trace;
    this.start = trace.start();
  }

  List<String> rows(int budget) {
    Row top = new Row(List.of(), null);
    PriorityQueue<Row> waiting = new PriorityQueue<>(Comparator.comparing(Row::first, IMPORTANCE));
    waiting.addAll(folded(trace.roots(), top));
    for (int room = budget; !waiting.isEmpty(); ) {
      Row row = waiting.remove();
      room -=
          text(row).getBytes(UTF_8).length
              + 1
              + (row.first().children.isEmpty() ? 0 : LEFT_OUT_ROW);
      if (room < 0) {
        break;
      }
      requireNonNull(row.above).below.add(row);
      waiting.addAll(folded(row.first().children, row));
    }
    List<String> lines = new ArrayList<>();
    write(top, trace.nodes().size(), lines);
    return lines;
  }

  /** The budget bounds the rows, and so how deep this goes. */
  private void write(Row parent, long spansBelow, List<String> lines) {
    parent.below.sort(
        Comparator.comparingLong(
            row -> row.members.stream().mapToLong(node -> node.span.start()).min().orElse(0)));
    long left = spansBelow;
    for (Row row : parent.below) {
      lines.add(text(row));
      write(row, row.first().size - 1L, lines);
      left -= row.spans();
    }
    if (left > 0) {
      lines.add(
          indent(parent.depth + 1) + "… " + TraceReport.counted(left, "more span") + " not shown");
    }
  }

  private static List<Row> folded(List<Node> siblings, Row above) {
    return TraceReport.alike(
            siblings.stream().sorted(IMPORTANCE),
            node -> List.of(node.span.title(), node.failed(), node.failureBelow))
        .stream()
        .map(members -> new Row(members, above))
        .toList();
  }

  private String text(Row row) {
    Node first = row.first();
    Span span = first.span;
    String line =
        indent(row.depth)
            + (first.critical ? "* " : "- ")
            + span.title()
            + " +"
            + Nanos.format(span.start() - start)
            + " "
            + Nanos.format(span.duration())
            + " "
            + span.id()
            + (row.depth == 0 && !span.parentId().isEmpty()
                ? " (parent " + span.parentId() + " is missing)"
                : "")
            + Text.shorten(
                failure(span) + (span.details().isEmpty() ? "" : " " + span.details()),
                LONGEST_DETAILS);
    if (row.members.size() == 1) {
      return line;
    }
    LongSummaryStatistics times =
        row.members.stream().mapToLong(node -> node.span.duration()).summaryStatistics();
    long hidden = row.spans() - first.size - (row.members.size() - 1);
    return line
        + " [one of "
        + row.members.size()
        + ": "
        + Nanos.format(times.getMin())
        + (times.getMin() == times.getMax() ? "" : " to " + Nanos.format(times.getMax()))
        + " each, "
        + Nanos.format(times.getSum())
        + " in all"
        + (hidden == 0 ? "" : ", " + TraceReport.counted(hidden, "span") + " below the others")
        + "]";
  }

  static String failure(Span span) {
    return span.failure() == null
        ? ""
        : span.failure().isEmpty() ? " ERROR" : " ERROR " + Labels.quote(span.failure());
  }

  private static String indent(int depth) {
    return "  ".repeat(Math.min(depth, DEEPEST_INDENT))
        + (depth > DEEPEST_INDENT ? "(depth " + depth + ") " : "");
  }
}
