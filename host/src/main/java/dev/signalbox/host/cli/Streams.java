package dev.signalbox.host.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Terminal;
import dev.signalbox.host.safety.Secrets;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;

/**
 * The process's real standard streams, taken away from {@code System}. What plugins and libraries
 * print goes to standard error, without configured secrets.
 */
final class Streams implements Terminal {
  private final InputStream in = new FileInputStream(FileDescriptor.in);
  private final OutputStream raw = new FileOutputStream(standardOutput());
  private final OutputStream log = new FileOutputStream(FileDescriptor.err);
  private final ProgressLine progress =
      new ProgressLine(
          new PrintStream(log, true, UTF_8),
          Boolean.getBoolean("signalbox.watched") && !isDumb(),
          width());
  private final PrintStream out =
      new PrintStream(new BufferedOutputStream(new EndsOnClosedPipe(), 1 << 16), false, UTF_8);

  private Streams() {}

  static Streams claim(Secrets secrets) {
    System.setProperty("org.slf4j.simpleLogger.log.org.eclipse.jetty", "warn");
    System.setProperty("org.slf4j.simpleLogger.showThreadName", "false");

    Streams streams = new Streams();
    PrintStream log = new PrintStream(streams.new Struck(secrets), true, UTF_8);
    System.setOut(log);
    System.setErr(log);
    System.setIn(InputStream.nullInputStream());
    return streams;
  }

  /**
   * The launcher points descriptor 1 at the log, so that not even native code can reach the output.
   */
  private static FileDescriptor standardOutput() {
    Integer moved = Integer.getInteger("signalbox.stdout");
    if (moved == null) {
      return FileDescriptor.out;
    }
    try {
      Constructor<FileDescriptor> numbered = FileDescriptor.class.getDeclaredConstructor(int.class);
      numbered.setAccessible(true);
      return numbered.newInstance(moved);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  ProgressLine progress() {
    return progress;
  }

  OutputStream raw() {
    return raw;
  }

  @Override
  public InputStream in() {
    return in;
  }

  @Override
  public PrintStream out() {
    return out;
  }

  @Override
  public PrintStream err() {
    return System.err;
  }

  @Override
  public int width() {
    return Integer.getInteger("signalbox.columns", 0);
  }

  @Override
  public boolean colour() {
    return width() > 0 && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty() && !isDumb();
  }

  private static boolean isDumb() {
    return "dumb".equals(System.getenv("TERM"));
  }

  /**
   * PrintStream hands each piece of text over in one write, so a secret is not split between two.
   */
  private final class Struck extends FilterOutputStream {
    private final Secrets secrets;

    Struck(Secrets secrets) {
      super(log);
      this.secrets = secrets;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      progress.erase();
      out.write(secrets.strike(new String(bytes, offset, length, UTF_8)).getBytes(UTF_8));
    }
  }

  /** Ends the process as SIGPIPE would, which the JVM ignores. A full disk is an error instead. */
  private final class EndsOnClosedPipe extends FilterOutputStream {
    EndsOnClosedPipe() {
      super(raw);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      progress.erase();
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        boolean closed = String.valueOf(e.getMessage()).contains("Broken pipe");
        if (!closed) {
          System.err.println("signalbox: the output could not be written: " + e.getMessage());
        }
        System.exit(closed ? Main.DONE : Main.FAILED);
      }
    }
  }
}
