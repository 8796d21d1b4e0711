package dev.signalbox.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tool's result and how far it can be trusted. The host renders it, fits it to the text budget,
 * and adds the keys {@code notes} and {@code incomplete}. Immutable.
 */
public final class Answer<T> {
  private final T value;
  private final Coverage coverage;
  private final @Nullable Object view;
  private final boolean quiet;

  private Answer(T value, Coverage coverage, @Nullable Object view, boolean quiet) {
    this.value = value;
    this.coverage = coverage;
    this.view = view;
    this.quiet = quiet;
  }

  /** A whole answer: a record, or a {@link Text}. */
  public static <T> Answer<T> of(T value) {
    return new Answer<>(value, Coverage.COMPLETE, null, false);
  }

  /** Plain text, which is cut by whole lines if it must be. */
  public static Answer<Text> text(String text) {
    return of(Text.rows("", text.lines().toList(), "lines"));
  }

  /** Adds a remark for the reader, such as why the result is empty. */
  public Answer<T> note(String note) {
    return with(Coverage.COMPLETE.note(note));
  }

  /** Adds the gaps and notes of what was read. */
  public Answer<T> with(Coverage more) {
    return new Answer<>(value, coverage.and(more), view, quiet);
  }

  /** Shows this in place of the result's JSON: a string as it is, anything else as JSON. */
  public Answer<T> showing(Object text) {
    return new Answer<>(value, coverage, text, quiet);
  }

  /** For text that programs parse: notes get a text block only when the answer is incomplete. */
  public Answer<T> quietly() {
    return new Answer<>(value, coverage, view, true);
  }

  /** The result. */
  public T value() {
    return value;
  }

  /** Its gaps and notes. */
  public Coverage coverage() {
    return coverage;
  }

  /** What {@link #showing} set. */
  public Optional<Object> view() {
    return Optional.ofNullable(view);
  }

  /** Whether {@link #quietly} was asked for. */
  public boolean isQuiet() {
    return quiet;
  }
}
