package dev.signalbox.api;

import java.util.List;

/**
 * A text result: a heading and rows, most important first. The host shows as many whole rows as fit
 * and ends with the exact count of the others. Immutable.
 */
public final class Text {
  private final String heading;
  private final List<String> rows;
  private final String noun;
  private final long total;
  private final String remedy;

  private Text(String heading, List<String> rows, String noun, long total, String remedy) {
    this.heading = heading;
    this.rows = List.copyOf(rows);
    this.noun = noun;
    this.total = total;
    this.remedy = remedy;
  }

  /**
   * Rows under a heading, which may be empty. A row may span lines.
   *
   * @param noun what the rows are, in the plural
   */
  public static Text rows(String heading, List<String> rows, String noun) {
    return new Text(heading, rows, noun, rows.size(), "Ask for less to see them.");
  }

  /** Says that the rows are the first of {@code total}, and in a sentence how to get the others. */
  public Text outOf(long total, String remedy) {
    return new Text(heading, rows, noun, total, remedy);
  }

  /**
   * Writes line breaks as {@code \n}, so that upstream text cannot pass for a line of the answer.
   */
  public static String oneLine(String text) {
    return text.replace("\r", "")
        .replace("\n", "\\n")
        .replace("\u2028", "\\n")
        .replace("\u2029", "\\n");
  }

  /** The text, or its start and an ellipsis if it has more than {@code length} characters. */
  public static String shorten(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = Math.max(0, length - 1);
    return text.substring(
            0, end > 0 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end)
        + "…";
  }

  /** What stands above the rows. */
  public String heading() {
    return heading;
  }

  /** The rows. */
  public List<String> shown() {
    return rows;
  }

  /** What the rows are. */
  public String noun() {
    return noun;
  }

  /** How many there are, those left out included. */
  public long total() {
    return total;
  }

  /** How to get those left out. */
  public String remedy() {
    return remedy;
  }
}
