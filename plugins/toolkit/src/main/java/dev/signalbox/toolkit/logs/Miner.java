package dev.signalbox.toolkit.logs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Groups log messages by template, in bounded memory. Messages with the same words are one group at
 * once; groups that differ only in words that prove to be values are joined later. One thread uses
 * it at a time.
 *
 * @param <T> what the caller tallies for each group
 */
public final class Miner<T> {
  /** Stands in a template for what varies. */
  public static final String ANY = "<*>";

  /** The template of the messages for whose own groups there was no room. */
  public static final String OTHERS = "<other lines>";

  /** The messages of one template, and the caller's tally of them. */
  public record Group<T>(String template, String level, long count, T tally) {}

  /** The room for shapes, in words. Each shape takes {@link #OVERHEAD} besides its own. */
  private static final int ROOM = 200_000;

  private static final int OVERHEAD = 8;
  private static final int RESTS = 5;

  /** Joining groups can show that more words are values, but seldom more than twice. */
  private static final int ROUNDS = 3;

  private static final class Pile<T> {
    private Shape shape;
    private long count;
    private T tally;

    Pile(Shape shape, T tally) {
      this.shape = shape;
      this.tally = tally;
    }

    int weight() {
      return shape.gaps().size() + OVERHEAD;
    }
  }

  private final Supplier<T> empty;
  private final BinaryOperator<T> merge;
  private final Map<String, Pile<T>> others = new LinkedHashMap<>();
  private Map<Shape.Key, Pile<T>> piles = new LinkedHashMap<>();
  private int weight;
  private int rests;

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
    Miner<List<I>> miner = listing();
    for (I item : items) {
      miner.add(message.apply(item)).add(item);
    }
    return miner.groups();
  }

  static <I> Miner<List<I>> listing() {
    return new Miner<>(
        ArrayList::new,
        (first, second) -> {
          first.addAll(second);
          return first;
        });
  }

  /** Counts a line of text, and gives its group's tally, which is valid until the next call. */
  public T add(String message) {
    return add(Entry.parse(message));
  }

  /** The same for a line that has been read. Lines of different levels never share a group. */
  public T add(Entry entry) {
    if (weight > ROOM) {
      makeRoom();
    }
    Shape shape = Shape.of(entry.level(), entry.message());
    Pile<T> pile = piles.get(shape.key());
    if (pile == null) {
      pile = new Pile<>(shape, empty.get());
      piles.put(shape.key(), pile);
      weight += pile.weight();
    } else {
      pile.shape.absorb(shape);
    }
    pile.count++;
    return pile.tally;
  }

  /** The groups, commonest first. Call it once, after the last message. */
  public List<Group<T>> groups() {
    int round = 0;
    while (round < ROUNDS && generalise()) {
      round++;
    }
    return Stream.concat(
            piles.values().stream()
                .map(
                    pile ->
                        new Group<>(
                            pile.shape.template(),
                            pile.shape.key().level(),
                            pile.count,
                            pile.tally)),
            others.values().stream()
                .map(pile -> new Group<>(OTHERS, pile.shape.key().level(), pile.count, pile.tally)))
        .sorted(Comparator.comparingLong(group -> -group.count()))
        .toList();
  }

  /** Joins the groups that differ only in values; false if there are none. */
  private boolean generalise() {
    Map<Shape.Key, Shape> wider =
        Variables.find(piles.values().stream().map(pile -> pile.shape).toList());
    if (wider.isEmpty()) {
      return false;
    }
    Map<Shape.Key, Pile<T>> joined = new LinkedHashMap<>();
    piles.forEach(
        (key, pile) -> {
          pile.shape = wider.getOrDefault(key, pile.shape);
          joined.merge(
              pile.shape.key(),
              pile,
              (first, second) -> {
                first.shape.absorb(second.shape);
                return join(first, second);
              });
        });
    piles = joined;
    return true;
  }

  /**
   * Frees half of the room. Errors keep their groups longest, then the commonest, then the oldest.
   */
  private void makeRoom() {
    // Where lines have nothing in common, looking for values each time would take most of the time.
    if (rests-- == 0) {
      int before = piles.size();
      generalise();
      rests = piles.size() > before * 0.9 ? RESTS : 0;
    }
    List<Pile<T>> ranked = new ArrayList<>(piles.values());
    ranked.sort(
        Comparator.<Pile<T>>comparingInt(pile -> -errorRank(pile))
            .thenComparingLong(pile -> -pile.count));
    weight = 0;
    for (Pile<T> pile : ranked) {
      if (weight < ROOM / 2) {
        weight += pile.weight();
      } else {
        piles.remove(pile.shape.key());
        others.merge(pile.shape.key().level(), pile, this::join);
      }
    }
  }

  private static int errorRank(Pile<?> pile) {
    return Math.max(Levels.rank("WARN"), Levels.rank(pile.shape.key().level()));
  }

  private Pile<T> join(Pile<T> first, Pile<T> second) {
    first.count += second.count;
    first.tally = merge.apply(first.tally, second.tally);
    return first;
  }
}
