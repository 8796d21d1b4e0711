package dev.signalbox.toolkit.logs;

import java.util.Arrays;
import java.util.regex.Pattern;

/** The text between two words of a template: punctuation, and what is known of the values there. */
final class Gaps {
  /**
   * {@link Miner#ANY} as one character, which is none of Unicode's, so that no cut falls inside it.
   */
  static final char ANY = '\uffff';

  private static final int LONGEST = 160;
  private static final Pattern RUN =
      Pattern.compile(ANY + "(?:(?:, |[ ,.])?" + ANY + "|(?::" + ANY + "){2,}+)*+");

  private Gaps() {}

  /** Appends a value with its ids and numbers hidden: {@code /orders/17/items} keeps its words. */
  static void appendValue(StringBuilder gap, String value) {
    if (Values.isEncoded(value)
        || (!Character.isLetter(value.charAt(0)) && value.indexOf('/') < 0)) {
      gap.append(ANY);
      return;
    }
    for (int from = 0; from <= value.length(); ) {
      int slash = value.indexOf('/', from);
      int to = slash < 0 ? value.length() : slash;
      String segment = value.substring(from, to);
      int kept = Values.isValue(segment) ? telling(segment) : segment.length();
      gap.append(segment, 0, kept);
      if (kept < segment.length()) {
        gap.append(ANY);
      }
      if (slash >= 0) {
        gap.append('/');
      }
      from = to + 1;
    }
  }

  /**
   * How much of a value's start to show: all of {@code ssh2}, the prefix of {@code blk_3886},
   * nothing of a number.
   */
  private static int telling(String value) {
    if (!Character.isLetter(value.charAt(0))
        || value.length() > LONGEST / 2
        || value.indexOf('@') >= 0) {
      return 0;
    }
    int digits = 0;
    int prefix = 0;
    boolean wordy = false;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (Character.isDigit(c)) {
        digits++;
      } else if (digits == 0 && Character.isLetter(c)) {
        wordy |= Character.digit(c, 16) < 0;
      } else if (digits == 0 && wordy && Character.isLetter(value.charAt(i - 1))) {
        prefix = i + 1;
      }
    }
    return wordy && digits == 1 ? value.length() : prefix;
  }

  static String of(StringBuilder gap) {
    if (gap.length() == 1 && gap.charAt(0) == ' ') {
      return " ";
    }
    String text = gap.toString();
    return text.length() <= LONGEST ? text : around(text, LONGEST / 2, LONGEST / 8);
  }

  /** What two gaps have in common, with {@link #ANY} for the rest. */
  static String common(String first, String second) {
    if (first.equals(second) || covers(first, second)) {
      return first;
    }
    String[] ours = first.split(" ", -1);
    String[] theirs = second.split(" ", -1);
    if (ours.length != theirs.length) {
      return commonEnds(first, second);
    }
    Arrays.setAll(ours, i -> covers(ours[i], theirs[i]) ? ours[i] : commonEnds(ours[i], theirs[i]));
    return String.join(" ", ours);
  }

  /** Whether a gap, in which {@link #ANY} stands for any text, fits another. */
  private static boolean covers(String gap, String other) {
    int any = -1;
    int resume = 0;
    int i = 0;
    for (int j = 0; j < other.length(); ) {
      if (i < gap.length() && gap.charAt(i) == ANY) {
        any = i++;
        resume = j;
      } else if (i < gap.length() && gap.charAt(i) == other.charAt(j)) {
        i++;
        j++;
      } else if (any < 0) {
        return false;
      } else {
        i = any + 1;
        j = ++resume;
      }
    }
    return i == gap.length() || (i == gap.length() - 1 && gap.charAt(i) == ANY);
  }

  private static String commonEnds(String first, String second) {
    int shorter = Math.min(first.length(), second.length());
    int head = 0;
    while (head < shorter && first.charAt(head) == second.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (tail < shorter
        && first.charAt(first.length() - 1 - tail) == second.charAt(second.length() - 1 - tail)) {
      tail++;
    }
    return around(first.length() == shorter ? first : second, head, tail);
  }

  /** The start and the end of a text, cut back to whole words, with {@link #ANY} between them. */
  private static String around(String text, int head, int tail) {
    int to = head;
    while (to > 0 && isPartOfValue(text.charAt(to - 1))) {
      to--;
    }
    int from = Math.max(to, text.length() - tail);
    while (from < text.length() && isPartOfValue(text.charAt(from))) {
      from++;
    }
    String end =
        from == text.length() && tail > 0 && text.endsWith(" ") ? " " : text.substring(from);
    return text.substring(0, to) + ANY + end;
  }

  private static boolean isPartOfValue(char c) {
    return c == ANY || c == '.' || Tokens.isLetterOrDigit(c);
  }

  /** The text as users see it, with one {@link Miner#ANY} for a list of values. */
  static String shown(CharSequence text) {
    return RUN.matcher(text).replaceAll(Miner.ANY).strip();
  }
}
