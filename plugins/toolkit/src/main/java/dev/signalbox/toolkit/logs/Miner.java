package dev.signalbox.toolkit.logs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Groups log messages by template, in bounded memory. One thread uses it at a time.
 *
 * @param <T> what the caller tallies for each group
 */
public final class Miner<T> {
  /** Stands in a template for what varies. */
  public static final String ANY = "<*>";

  /** The messages of one template, and the caller's tally of them. */
  public record Group<T>(String template, long count, T tally) {}

  private static final Pattern VARIABLE = Pattern.compile("(?<![\\w.-])(?=[\\w.-]*\\d)[\\w.-]++");
  private final Supplier<T> empty;
  private final BinaryOperator<T> merge;
  private final Map<String, Group<T>> groups = new LinkedHashMap<>();

  /**
   * Starts with no messages.
   *
   * @param empty makes a tally of nothing
   * @param merge joins the tallies of two groups that prove to be one; it may change and return the
   *     first
   */
  public Miner(Supplier<T> empty, BinaryOperator<T> merge) {
    this.empty = empty;
    this.merge = merge;
  }

  /** Groups items by their messages, commonest group first. Each group's tally is its items. */
  public static <I> List<Group<List<I>>> group(Iterable<I> items, Function<I, String> message) {
    Miner<List<I>> miner =
        new Miner<>(
            ArrayList::new,
            (first, second) -> {
              first.addAll(second);
              return first;
            });
    for (I item : items) {
      miner.add(message.apply(item)).add(item);
    }
    return miner.groups();
  }

  /** Counts a message, and gives its group's tally, which is valid until the next call. */
  public T add(String message) {
    String template = groups.size() > 10_000 ? ANY : VARIABLE.matcher(message).replaceAll(ANY);
    return groups
        .merge(
            template,
            new Group<>(template, 1, empty.get()),
            (a, b) -> new Group<>(template, a.count() + 1, merge.apply(a.tally(), b.tally())))
        .tally();
  }

  /** The groups, commonest first. Call it once, after the last message. */
  public List<Group<T>> groups() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong(group -> -group.count()))
        .toList();
  }
}
