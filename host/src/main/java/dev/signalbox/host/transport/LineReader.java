package dev.signalbox.host.transport;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Splits a stream at newlines, and holds no more of a line than its limit. */
final class LineReader {
  /** Lines up to this size are read without asking for the limit, which may not be known yet. */
  private static final int SMALL = 1024;

  record Line(byte[] bytes, boolean tooLong) {}

  private final InputStream in;
  private final IntSupplier limit;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  LineReader(InputStream in, IntSupplier limit) {
    this.in = in;
    this.limit = limit;
  }

  /** The next line, the last even without a newline; or null at the end. */
  @Nullable Line next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream(256);
    boolean tooLong = false;
    while (start < end || fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      int size = line.size() + stop - start;
      tooLong |= size > SMALL && size > limit.getAsInt();
      if (!tooLong) {
        line.write(buffer, start, stop - start);
      }
      start = stop + 1;
      if (stop < end) {
        return new Line(line.toByteArray(), tooLong);
      }
    }
    return line.size() > 0 || tooLong ? new Line(line.toByteArray(), tooLong) : null;
  }

  private boolean fill() throws IOException {
    start = 0;
    end = Math.max(0, in.read(buffer));
    return end > 0;
  }
}
