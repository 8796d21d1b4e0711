package dev.signalbox.dist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;

/** The file repository from which a plugin's build takes the API, the toolkit and the testkit. */
final class MavenRepository {
  private static final Map<String, String> MODULES =
      Map.of(
          "signalbox",
          ".",
          "signalbox-plugin-api",
          "plugin-api",
          "signalbox-host",
          "host",
          "signalbox-testkit",
          "plugins/testkit",
          "signalbox-toolkit",
          "plugins/toolkit");

  private MavenRepository() {}

  static void write(Path project, Path repository, String version)
      throws IOException, GeneralSecurityException {
    for (Map.Entry<String, String> module : MODULES.entrySet()) {
      String name = module.getKey() + "-" + version;
      Path from = project.resolve(module.getValue());
      Path to =
          Files.createDirectories(
              repository.resolve(Path.of("dev/signalbox", module.getKey(), version)));
      publish(from.resolve("pom.xml"), to.resolve(name + ".pom"));
      if (Files.exists(from.resolve("src"))) {
        publish(from.resolve("target/" + name + ".jar"), to.resolve(name + ".jar"));
      }
    }
  }

  /** Maven warns of a file that has no checksum beside it. */
  private static void publish(Path from, Path to) throws IOException, GeneralSecurityException {
    byte[] content = Files.readAllBytes(from);
    Files.write(to, content);
    Files.writeString(
        Path.of(to + ".sha1"),
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(content)));
  }
}
