package dev.signalbox.api;

import java.util.List;
import java.util.stream.Stream;

/** Whether something was read in full, and what the reader should know of it. Immutable. */
public final class Coverage {
  /** Why a result may not be whole. */
  public enum Gap {
    /** No index matched, so nothing was searched. */
    NO_INDEX,
    /** The backend answered from part of its data; counts are lower bounds. */
    PARTIAL,
    /** Only a sample was read. */
    SAMPLED,
    /** The time ran out before everything was read. */
    DEADLINE
  }

  /** Everything was read, and there is nothing to remark. */
  public static final Coverage COMPLETE = new Coverage(List.of(), List.of());

  private final List<Gap> gaps;
  private final List<String> notes;

  private Coverage(List<Gap> gaps, List<String> notes) {
    this.gaps = gaps;
    this.notes = notes;
  }

  /** Something was not read, as the note explains. */
  public static Coverage lacking(Gap gap, String note) {
    return new Coverage(List.of(gap), List.of(note));
  }

  /** Adds a remark that takes nothing from completeness. */
  public Coverage note(String note) {
    return and(new Coverage(List.of(), List.of(note)));
  }

  /** The gaps and notes of both, each once. */
  public Coverage and(Coverage other) {
    return other.notes.isEmpty()
        ? this
        : new Coverage(union(gaps, other.gaps), union(notes, other.notes));
  }

  /** Whether there is no gap. */
  public boolean isComplete() {
    return gaps.isEmpty();
  }

  /** Why it may not be whole. */
  public List<Gap> gaps() {
    return gaps;
  }

  /** The remarks, in the order given. */
  public List<String> notes() {
    return notes;
  }

  private static <T> List<T> union(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
