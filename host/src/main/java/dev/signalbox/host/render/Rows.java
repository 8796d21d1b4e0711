package dev.signalbox.host.render;

import dev.signalbox.api.Text;
import java.util.function.UnaryOperator;

/** Fits a text answer to its budget by whole rows. */
final class Rows {
  private Rows() {}

  static String fit(Text text, int budget, UnaryOperator<String> clean) {
    int heading = text.shown().isEmpty() ? budget / 2 : budget / 4;
    StringBuilder out = new StringBuilder(clip(clean.apply(text.heading()), heading));
    int room = budget - size(out) - size(text.noun()) - size(text.remedy()) - 64;
    int shown = 0;
    for (String raw : text.shown()) {
      String row = clean.apply(raw);
      int size = size(row) + 1;
      if (size > room && shown > 0) {
        break;
      }
      out.append(shown == 0 && out.isEmpty() ? "" : "\n")
          .append(size > room ? clip(row, room - 1) : row);
      room -= size;
      shown++;
    }
    if (shown < text.total()) {
      out.append('\n')
          .append(text.total() - shown)
          .append(" of ")
          .append(text.total())
          .append(' ')
          .append(text.noun())
          .append(" not shown. ")
          .append(text.remedy());
    }
    return out.toString();
  }

  /** For one row that alone is over the budget. */
  private static String clip(String text, int bytes) {
    if (size(text) <= bytes) {
      return text;
    }
    String start = start(text, bytes - 48);
    return start + "… (" + (text.length() - start.length()) + " more characters not shown)";
  }

  /** The longest start of the text, in whole characters, that has at most this many bytes. */
  static String start(String text, int bytes) {
    int end = 0;
    for (int used = 0; end < text.length() && used + size(text.charAt(end)) <= bytes; end++) {
      used += size(text.charAt(end));
    }
    return text.substring(
        0, end > 0 && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
  }

  /** The length in UTF-8. */
  static int size(CharSequence text) {
    int bytes = 0;
    for (int i = 0; i < text.length(); i++) {
      bytes += size(text.charAt(i));
    }
    return bytes;
  }

  private static int size(char c) {
    return c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
  }
}
