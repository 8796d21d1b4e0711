package dev.signalbox.toolkit.logs;

import java.util.ArrayList;
import java.util.List;

/**
 * A shape as cells that line up with those of like shapes: one for each word, and one for each run
 * of values.
 */
record Row(Shape shape, List<Row.Cell> cells) {
  /** How readily a cell is taken for a value. */
  enum Role {
    /** It is one. */
    VALUE,
    /**
     * It stands where values do: after {@code =}, alone in quotes, or after a word such as "user".
     */
    ASSIGNED,
    /** It is one of several words in quotes. */
    QUOTED,
    PLAIN,
    /** It opens the message or a clause, where the wording usually is. */
    LEADING,
    /** It is probably a verb or the reason for a failure. */
    TELLING,
    /** It says what happened, and is never a value. */
    FIXED
  }

  /** {@code word} is the index among the shape's words, and -1 for a value. */
  record Cell(String text, Role role, int word) {}

  private static final Cell VALUE = new Cell("", Role.VALUE, -1);

  static Row of(Shape shape) {
    List<Cell> cells = new ArrayList<>();
    List<String> words = shape.key().words();
    boolean quoted = false;
    for (int i = 0; i <= words.size(); i++) {
      if (shape.key().hasValue(i)) {
        cells.add(VALUE);
      }
      String gap = shape.gaps().get(i);
      for (int at = gap.indexOf('"'); at >= 0; at = gap.indexOf('"', at + 1)) {
        quoted = !quoted;
      }
      if (i < words.size()) {
        cells.add(new Cell(words.get(i), role(shape, i, quoted), i));
      }
    }
    return new Row(shape, cells);
  }

  /** What rows must share to be compared at all. */
  List<String> frame() {
    List<String> frame = new ArrayList<>(cells.size() + 1);
    frame.add(shape.key().level());
    for (Cell cell : cells) {
      frame.add(cell.role() == Role.FIXED ? cell.text() : "");
    }
    return frame;
  }

  private static Role role(Shape shape, int i, boolean quoted) {
    List<String> words = shape.key().words();
    String word = words.get(i);
    String before = shape.gaps().get(i);
    String after = shape.gaps().get(i + 1);
    String previous = i == 0 || shape.key().hasValue(i) ? "" : words.get(i - 1);
    if (after.startsWith("=") || Words.isOutcome(word) || Values.isValue(word)) {
      return Role.FIXED;
    }
    if (!previous.isEmpty()
        && (before.contains("\n") || (!before.equals(" ") && Words.introducesReason(previous)))) {
      return Role.TELLING;
    }
    if (before.endsWith("=")
        || isQuote(before, after, "\"")
        || isQuote(before, after, "'")
        || isQuote(before, after, "`")) {
      return Role.ASSIGNED;
    }
    if (Words.introducesName(previous) && i > 1) {
      return Role.ASSIGNED;
    }
    if (quoted) {
      return Role.QUOTED;
    }
    if (Words.isInflected(word) || Words.introduceVerb(i > 1 ? words.get(i - 2) : "", previous)) {
      return Role.TELLING;
    }
    return i == 0 || (i == 1 && before.contains(":")) ? Role.LEADING : Role.PLAIN;
  }

  private static boolean isQuote(String before, String after, String quote) {
    return before.endsWith(quote) && after.startsWith(quote);
  }
}
