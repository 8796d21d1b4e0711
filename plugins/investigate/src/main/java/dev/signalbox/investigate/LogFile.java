package dev.signalbox.investigate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.regex.Pattern;

/** The numbered lines of a log, each cut to a length so that memory stays bounded. */
final class LogFile {
  /** Takes one line. */
  @FunctionalInterface
  interface Visitor {
    void line(String text, long number);
  }

  private static final int LONGEST_LINE = 1 << 16;

  /** Compressed and UTF-16 files have a zero byte among their first few; text has none. */
  private static final Pattern NOT_TEXT = Pattern.compile("\\x00?[^\\x00]{1,256}+\\x00");

  private LogFile() {}

  /**
   * Numbers are those of grep and sed: a lone carriage return ends a line only in a file that
   * starts with such lines.
   */
  static void read(InputStream in, Visitor visitor) throws IOException {
    Reader reader = new InputStreamReader(in, UTF_8);
    char[] buffer = new char[LONGEST_LINE];
    StringBuilder line = new StringBuilder();
    long number = 0;
    int size = reader.read(buffer);
    if (size > 0 && NOT_TEXT.matcher(new String(buffer, 0, size)).lookingAt()) {
      throw new IOException(
          "it is not UTF-8 text. Unpack a compressed log with zcat, or convert one in UTF-16 with iconv");
    }
    char terminator = size > 0 && endsLinesWithReturn(new String(buffer, 0, size)) ? '\r' : '\n';
    for (; size >= 0; size = reader.read(buffer)) {
      int start = 0;
      for (int i = 0; i < size; i++) {
        if (buffer[i] == terminator || buffer[i] == '\n') {
          line.append(buffer, start, Math.min(i - start, LONGEST_LINE - line.length()));
          visitor.line(line.toString().stripTrailing(), ++number);
          line.setLength(0);
          start = i + 1;
        }
      }
      line.append(buffer, start, Math.min(size - start, LONGEST_LINE - line.length()));
    }
    if (!line.isEmpty()) {
      visitor.line(line.toString(), number + 1);
    }
  }

  private static boolean endsLinesWithReturn(String start) {
    return start.indexOf('\n') < 0 && start.stripTrailing().indexOf('\r') >= 0;
  }
}
