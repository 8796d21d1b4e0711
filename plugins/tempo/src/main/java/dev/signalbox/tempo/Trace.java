package dev.signalbox.tempo;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spans as a forest, with the critical path worked out. Nothing here recurses, since a trace may be
 * as deep as it is long.
 */
final class Trace {
  /** A span in its place. */
  static final class Node {
    final Span span;
    final List<Node> children = new ArrayList<>();
    @Nullable Node parent;

    /** This span and all below it. */
    int size = 1;

    boolean failureBelow;
    boolean critical;

    /** The time for which the trace waited on this span and on none below it. */
    long ownCritical;

    Node(Span span) {
      this.span = span;
    }

    boolean failed() {
      return span.failure() != null;
    }

    /** Whether it failed with no failure below it to blame. */
    boolean isOrigin() {
      return failed() && !failureBelow;
    }
  }

  /** A span, and the part of it that its parent waited for. */
  private record Wait(Node node, long from, long until) {}

  private final List<Node> roots = new ArrayList<>();
  private final List<Node> nodes = new ArrayList<>();

  Trace(List<Span> spans) {
    // Replicas may each return a span.
    List<Node> all =
        spans.stream()
            .distinct()
            .sorted(Comparator.comparingLong(Span::start))
            .map(Node::new)
            .toList();
    Map<String, Node> byId = new HashMap<>();
    all.forEach(node -> byId.putIfAbsent(node.span.id(), node));
    for (Node node : all) {
      node.parent = node.span.parentId().isEmpty() ? null : byId.get(node.span.parentId());
      (node.parent == null ? roots : node.parent.children).add(node);
    }
    roots.forEach(this::reach);
    if (nodes.size() < all.size()) {
      breakCycles(all);
    }
    for (Node node : nodes.reversed()) {
      if (node.parent != null) {
        node.parent.size += node.size;
        node.parent.failureBelow |= node.failed() || node.failureBelow;
      }
    }
    markCriticalPath();
  }

  /** The spans with no parent here, earliest first. */
  List<Node> roots() {
    return roots;
  }

  /** Every span, each after its parent. */
  List<Node> nodes() {
    return nodes;
  }

  long start() {
    return nodes.stream().mapToLong(node -> node.span.start()).min().orElse(0);
  }

  long end() {
    return nodes.stream().mapToLong(node -> node.span.end()).max().orElse(0);
  }

  private void reach(Node root) {
    int next = nodes.size();
    nodes.add(root);
    for (; next < nodes.size(); next++) {
      nodes.addAll(nodes.get(next).children);
    }
  }

  /** Spans that are their own ancestors hang from no root, so the earliest becomes one. */
  private void breakCycles(List<Node> all) {
    Set<Node> reached = new HashSet<>(nodes);
    for (Node node : all) {
      if (node.parent != null && !reached.contains(node)) {
        node.parent.children.remove(node);
        node.parent = null;
        roots.add(node);
        int before = nodes.size();
        reach(node);
        reached.addAll(nodes.subList(before, nodes.size()));
      }
    }
  }

  /**
   * Going back from a span's end, it waited for the child that ended last, then for the last to end
   * before that began, and so on.
   */
  private void markCriticalPath() {
    Deque<Wait> waits = new ArrayDeque<>();
    List<Node> real = roots.stream().filter(root -> root.span.parentId().isEmpty()).toList();
    awaited(real.isEmpty() ? roots : real, start(), end(), waits);
    while (!waits.isEmpty()) {
      Wait wait = waits.pop();
      wait.node.critical = true;
      wait.node.ownCritical =
          wait.until - wait.from - awaited(wait.node.children, wait.from, wait.until, waits);
    }
  }

  /** Adds the children that were waited for between two times, and gives how long that was. */
  private static long awaited(List<Node> children, long from, long until, Deque<Wait> waits) {
    long waited = 0;
    long cursor = until;
    for (Node child :
        children.stream()
            .sorted(
                Comparator.<Node>comparingLong(node -> -Math.min(node.span.end(), until))
                    .thenComparingLong(node -> node.span.start()))
            .toList()) {
      long start = Math.max(child.span.start(), from);
      long end = Math.min(child.span.end(), cursor);
      if (start < end) {
        waits.push(new Wait(child, start, end));
        waited += end - start;
        cursor = start;
      }
    }
    return waited;
  }
}
