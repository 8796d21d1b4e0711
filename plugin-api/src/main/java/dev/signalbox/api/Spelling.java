package dev.signalbox.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds what a mistyped name may have meant. */
public final class Spelling {
  private static final int LONGEST = 200;

  private record Guess(String name, int distance) {}

  private Spelling() {}

  /**
   * Up to {@code limit} of the names that are a few slips from the word or contain it, best first.
   */
  public static List<String> nearest(String word, Collection<String> names, int limit) {
    String typed = Text.shorten(word, LONGEST).toLowerCase(Locale.ROOT);
    int allowed = Math.max(1, (typed.length() + 1) / 3);
    List<Guess> guesses = new ArrayList<>();
    for (String name : names) {
      String known = name.toLowerCase(Locale.ROOT);
      int apart = Math.abs(known.length() - typed.length());
      int distance = apart > allowed ? apart : distance(typed, known);
      boolean part =
          Math.min(typed.length(), known.length()) >= 3
              && (known.contains(typed) || typed.contains(known));
      if (distance <= allowed || part) {
        guesses.add(new Guess(name, distance));
      }
    }
    guesses.sort(Comparator.comparingInt(Guess::distance).thenComparing(Guess::name));
    return guesses.stream().limit(limit).map(Guess::name).toList();
  }

  /** A question that names the nearest one, ending in a space; or nothing if none is near. */
  public static String didYouMean(String word, Collection<String> names) {
    List<String> near = nearest(word, names, 1);
    return near.isEmpty() ? "" : "Did you mean \"" + near.get(0) + "\"? ";
  }

  /** Edit distance, in which swapping two neighbours is one slip. */
  private static int distance(String a, String b) {
    int[][] rows = new int[3][b.length() + 1];
    Arrays.setAll(rows[0], j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int[] row = rows[i % 3];
      int[] above = rows[(i - 1) % 3];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int change = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(change, Math.min(above[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
      }
    }
    return rows[a.length() % 3][b.length()];
  }
}
