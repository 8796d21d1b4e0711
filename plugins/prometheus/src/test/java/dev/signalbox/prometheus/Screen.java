package dev.signalbox.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;

/** A terminal of some width that keeps what is printed. */
record Screen(int width, boolean colour, ByteArrayOutputStream bytes) implements Terminal {
  Screen(int width) {
    this(width, false, new ByteArrayOutputStream());
  }

  @Override
  public InputStream in() {
    return InputStream.nullInputStream();
  }

  @Override
  public PrintStream out() {
    return new PrintStream(bytes, true, UTF_8);
  }

  @Override
  public PrintStream err() {
    return out();
  }
}
