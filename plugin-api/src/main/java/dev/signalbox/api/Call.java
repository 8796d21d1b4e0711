package dev.signalbox.api;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool, route, command or check: its time, its caller and what that caller may use.
 */
public interface Call {
  /** The one instant that this call takes for "now". */
  Instant now();

  /** The time until the deadline; zero once it has passed. */
  Duration timeLeft();

  /** The most UTF-8 bytes that the text of an answer may have. */
  int textBudget();

  /** Tells a caller who asked for it how far the work has come. {@code done} must grow. */
  void progress(double done, double total, String message);

  /** Every source that this caller may use, failed ones included. It may be empty. */
  List<SourceRef<Source>> sources();

  /**
   * The sources of one class or capability: the named one, or else all. A source that failed to
   * start is included if it might fit, so that it is counted as unread.
   *
   * @throws Failure if none fits, saying why
   */
  <S extends Source> List<SourceRef<S>> sources(Class<S> kind, @Nullable String name);

  /**
   * The named source, or else the only one that fits, or else the default among them.
   *
   * @throws Failure if there is no such source, saying why
   */
  <S extends Source> SourceRef<S> source(Class<S> kind, @Nullable String name);

  /** Whether this caller may see what is stored about a source, which may no longer exist. */
  boolean maySee(String source);

  /** Calls another tool with JSON arguments, as this caller and within this call's deadline. */
  Answer<?> tool(String name, Map<String, ?> arguments);

  /**
   * Runs work with an earlier deadline, at which its requests are closed.
   *
   * @throws Failure of kind {@code TIMEOUT} if the work did not end in time
   */
  <T> T within(Duration limit, Supplier<T> work);

  /**
   * Applies work to every item, at most {@code width} at a time, within this call's deadline. One
   * failure stops no other item. The attempts are in the order of the items.
   */
  <T, R> List<Attempt<R>> each(List<T> items, int width, Function<? super T, R> work);
}
