package dev.signalbox.dist.harness;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** The programs that .ci/install brings. A test that needs one is tagged {@link #EXTERNAL}. */
public final class Programs {
  public static final String EXTERNAL = "external";
  public static final Path HOME =
      Path.of(System.getenv().getOrDefault("SIGNALBOX_TOOLS", "/var/tmp/signalbox-tools"));

  private Programs() {}

  /** A file under the tools folder. A missing one fails the test. */
  public static String path(String relative) {
    Path file = HOME.resolve(relative);
    if (!Files.exists(file)) {
      throw new AssertionError(file + " is missing; run .ci/install");
    }
    return file.toString();
  }

  public static int freePort() {
    return unchecked(
        () -> {
          try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
          }
        });
  }

  /** Waits for a condition, which may throw until it holds. */
  public static void await(String what, Duration limit, Callable<Boolean> condition) {
    long end = System.nanoTime() + limit.toNanos();
    Exception last = null;
    while (System.nanoTime() < end) {
      try {
        if (condition.call()) {
          return;
        }
      } catch (Exception e) {
        last = e;
      }
      LockSupport.parkNanos(50_000_000);
    }
    throw new AssertionError("Waited " + limit + " for " + what, last);
  }

  public static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** A new folder under target/, which is kept for looking into after a failure. */
  public static Path scratch(String name) {
    return unchecked(
        () ->
            Files.createTempDirectory(
                Files.createDirectories(Path.of("target/scratch").toAbsolutePath()), name));
  }
}
