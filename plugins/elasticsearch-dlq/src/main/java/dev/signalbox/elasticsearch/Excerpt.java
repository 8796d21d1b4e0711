package dev.signalbox.elasticsearch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps, of a trace's lines as they arrive in order, those worth showing: the start, the errors and
 * the end. It holds a few times {@code room} of them, however many there are.
 */
final class Excerpt<T> {
  private static final int FEW = 3;

  /** A line, and how many of the trace's come before it. */
  record Placed<T>(T line, long position) {}

  private final int room;
  private final Function<T, @Nullable String> signature;
  private final List<Placed<T>> start = new ArrayList<>();
  private final Deque<Placed<T>> end = new ArrayDeque<>();
  private final Deque<Placed<T>> errors = new ArrayDeque<>();
  private final Map<String, Placed<T>> firstOfKind = new LinkedHashMap<>();
  private long total;

  /** The signature tells errors apart, and is null for a line that is none. */
  Excerpt(int room, Function<T, @Nullable String> signature) {
    this.room = room;
    this.signature = signature;
  }

  void add(T line) {
    Placed<T> placed = new Placed<>(line, total++);
    if (start.size() < room) {
      start.add(placed);
    }
    push(end, placed);
    String kind = signature.apply(line);
    if (kind != null) {
      push(errors, placed);
      if (firstOfKind.size() < room) {
        firstOfKind.putIfAbsent(kind, placed);
      }
    }
  }

  /** Counts lines that were not read. */
  void skip(long lines) {
    total += Math.max(0, lines);
  }

  long total() {
    return total;
  }

  /** The lines that are held, those that matter most first. */
  List<Placed<T>> ranked() {
    List<Placed<T>> latest = List.copyOf(end.reversed());
    List<Placed<T>> ranked = new ArrayList<>();
    errors.reversed().stream().limit(1).forEach(ranked::add);
    firstOfKind.values().stream().limit(1).forEach(ranked::add);
    for (int i = 0; i < start.size(); i++) {
      if (i == FEW) {
        ranked.addAll(firstOfKind.values());
        ranked.addAll(errors.reversed());
      }
      ranked.add(latest.get(i));
      ranked.add(start.get(i));
    }
    ranked.addAll(firstOfKind.values());
    ranked.addAll(errors.reversed());
    Set<Long> seen = new HashSet<>();
    return ranked.stream().filter(placed -> seen.add(placed.position)).toList();
  }

  /** The lines that are held, in the trace's order. */
  List<Placed<T>> held() {
    return start.size() == total ? start : inOrder(ranked().stream());
  }

  /** The {@code limit} lines that matter most, in the trace's order. */
  List<T> first(int limit) {
    return (total <= limit ? held() : inOrder(ranked().stream().limit(limit)))
        .stream().map(Placed::line).toList();
  }

  static <T> List<Placed<T>> inOrder(Stream<Placed<T>> lines) {
    return lines.sorted(Comparator.comparingLong(Placed::position)).toList();
  }

  private void push(Deque<Placed<T>> latest, Placed<T> placed) {
    latest.addLast(placed);
    if (latest.size() > room) {
      latest.removeFirst();
    }
  }
}
