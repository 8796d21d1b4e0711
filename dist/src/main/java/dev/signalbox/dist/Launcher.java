package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/**
 * Writes the launcher and its class caches. The JVM does not notice every stale cache, so the
 * launcher is told which files a cache belongs with: by their time, which is quick to check, and
 * for a copy that lost the times, by their checksum.
 */
final class Launcher {
  private final Path home;
  private final Path script;
  private final FileTime built = FileTime.from(Instant.now().truncatedTo(ChronoUnit.SECONDS));

  private Launcher(Path home) {
    this.home = home;
    this.script = home.resolve("bin/signalbox");
  }

  static void install(Path module, Path home, boolean train)
      throws IOException, GeneralSecurityException, InterruptedException {
    Launcher launcher = new Launcher(home);
    String template = Files.readString(module.resolve("src/main/sh/signalbox"));
    Folders.delete(home.resolve("cache"));
    launcher.write(template);
    if (train) {
      // Training records the jars' times, so the first write has set them.
      Training.run(
          launcher.script,
          Files.createDirectory(home.resolve("cache")),
          module.resolve("target/training"));
      Process sum =
          new ProcessBuilder("sh", "-c", "cat lib/*.jar cache/*.aot runtime/release | cksum")
              .directory(home.toFile())
              .start();
      launcher.write(
          template.replace(
              "@CHECKSUM@", new String(sum.getInputStream().readAllBytes(), UTF_8).strip()));
    }
  }

  private void write(String text) throws IOException {
    Files.createDirectories(script.resolveSibling("."));
    Files.setPosixFilePermissions(
        Files.writeString(script, text), PosixFilePermissions.fromString("rwxr-xr-x"));
    try (Stream<Path> files = Files.walk(home, 2)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.setLastModifiedTime(file, built);
      }
    }
  }
}
