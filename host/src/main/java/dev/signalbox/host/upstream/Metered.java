package dev.signalbox.host.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A reply's body, refused once it passes its limit. Its start is kept, to quote in an error. */
final class Metered extends InputStream {
  private static final int KEPT = 2048;

  private final InputStream body;
  private final long limit;
  private final Diagnosis diagnosis;
  private final ByteArrayOutputStream start = new ByteArrayOutputStream(0);
  private long count;
  private long tighter = Long.MAX_VALUE;
  private long tighterBy;

  Metered(InputStream body, long limit, Diagnosis diagnosis) {
    this.body = body;
    this.limit = limit;
    this.diagnosis = diagnosis;
  }

  /** Runs work that holds what it reads, and so may read only this many more bytes. */
  <T extends @Nullable Object> T holding(long bytes, Supplier<T> work) {
    tighter = count + bytes;
    tighterBy = bytes;
    T value = work.get();
    tighter = Long.MAX_VALUE;
    return value;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = body.read(buffer, offset, length);
    if (read > 0) {
      start.write(buffer, offset, Math.min(read, KEPT - start.size()));
      count += read;
      if (count > limit || count > tighter) {
        throw diagnosis.tooLarge(count > limit ? limit : tighterBy);
      }
    }
    return read;
  }

  String start() {
    return start.toString(UTF_8);
  }
}
