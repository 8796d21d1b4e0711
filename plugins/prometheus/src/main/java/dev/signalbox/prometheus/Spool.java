package dev.signalbox.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Holds a long run of texts and numbers, compressed in memory, to be read back in the same order.
 */
final class Spool {
  private static final int BUFFER = 1 << 16;

  private final Bytes bytes = new Bytes();
  private final DataOutputStream out =
      new DataOutputStream(
          new BufferedOutputStream(
              new DeflaterOutputStream(bytes, new Deflater(Deflater.BEST_SPEED), BUFFER), BUFFER));

  /** Keeps each write apart, since one array that doubles would take three times the room. */
  private static final class Bytes extends OutputStream {
    private final List<byte[]> pieces = new ArrayList<>();

    @Override
    public void write(int one) {
      pieces.add(new byte[] {(byte) one});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      pieces.add(Arrays.copyOfRange(bytes, offset, offset + length));
    }

    InputStream open() {
      return new SequenceInputStream(
          Collections.enumeration(pieces.stream().map(ByteArrayInputStream::new).toList()));
    }
  }

  /** Reads from the start. */
  record Reader(DataInputStream in) {
    long number() {
      try {
        return in.readLong();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    String text() {
      try {
        return new String(in.readNBytes(in.readInt()), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  void add(long number) {
    try {
      out.writeLong(number);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void add(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    try {
      out.writeInt(encoded.length);
      out.write(encoded);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the adding. It may be read any number of times. */
  Reader read() {
    try {
      out.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Reader(
        new DataInputStream(
            new BufferedInputStream(new InflaterInputStream(bytes.open()), BUFFER)));
  }
}
