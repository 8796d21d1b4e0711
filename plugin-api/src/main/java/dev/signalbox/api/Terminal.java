package dev.signalbox.api;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.StringJoiner;

/** A command's standard streams. {@code System.out} is not one of them: it leads to the log. */
public interface Terminal {
  /** How text may stand out. */
  enum Style {
    BOLD(1),
    FAINT(2),
    RED(31),
    GREEN(32),
    YELLOW(33),
    BLUE(34),
    MAGENTA(35),
    CYAN(36);

    private final int code;

    Style(int code) {
      this.code = code;
    }
  }

  /** Standard input. */
  InputStream in();

  /** Standard output, in UTF-8. When its reader goes away, the process ends quietly. */
  PrintStream out();

  /** Standard error. */
  PrintStream err();

  /** The terminal's width in columns, or 0 when output goes to a file or a pipe. */
  int width();

  /** Whether output may have ANSI colours. */
  boolean colour();

  /** The text in a style, where output may have colours. */
  default String paint(Style style, String text) {
    return colour() && !text.isEmpty() ? "\033[" + style.code + "m" + text + "\033[0m" : text;
  }

  /**
   * Breaks unpainted text, at spaces where it can, into lines that fit the terminal. For a file or
   * a pipe it adds no break.
   *
   * @param indent the column at which the text starts, and at which each further line goes on
   */
  default String wrap(String text, int indent) {
    int room = width() == 0 ? Integer.MAX_VALUE : Math.max(10, width() - indent);
    StringJoiner lines = new StringJoiner("\n" + " ".repeat(indent));
    for (String line : text.split("\n", -1)) {
      int start = 0;
      for (int end = fit(line, 0, room); end < line.length(); end = fit(line, start, room)) {
        int space = start + line.substring(start, end + 1).lastIndexOf(' ');
        lines.add(line.substring(start, space > start ? space : end));
        start = space > start ? space + 1 : end;
      }
      lines.add(line.substring(start));
    }
    return lines.toString();
  }

  /** How many columns unpainted text takes: two for most East Asian letters and for emoji. */
  static int columns(String text) {
    int columns = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      columns += columns(text.codePointAt(i));
    }
    return columns;
  }

  private static int columns(int c) {
    if (c < 0x300) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (c >= 0x2E80 && c <= 0xD7A3)
            || (c >= 0xFF01 && c <= 0xFF60)
            || (c >= 0x1F300 && c <= 0x1FAFF)
            || Character.isIdeographic(c);
    return wide ? 2 : 1;
  }

  /** Where the text from {@code start} has used up the room. */
  private static int fit(String text, int start, int room) {
    int end = start;
    for (int left = room; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      left -= columns(text.codePointAt(end));
      if (left < 0) {
        break;
      }
    }
    return end;
  }
}
