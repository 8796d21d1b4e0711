package dev.signalbox.dist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;

/** Packs the distribution for release. */
final class Archive {
  private Archive() {}

  static void write(Path module, Path home, String version)
      throws IOException, InterruptedException {
    String name = "signalbox-" + version;
    String platform =
        System.getProperty("os.name").toLowerCase(Locale.ROOT).replace(" ", "")
            + "-"
            + System.getProperty("os.arch");
    Path target = module.resolve("target");
    for (String file : List.of("LICENSE", "README.md")) {
      Files.copy(
          module.resolveSibling(file), home.resolve(file), StandardCopyOption.REPLACE_EXISTING);
    }
    // The folder takes its release name for the moment, which any tar can do.
    Path named = Files.move(home, target.resolve(name));
    try {
      ProcessBuilder tar =
          new ProcessBuilder(
              "tar",
              "--use-compress-program",
              "gzip -1",
              "-cf",
              name + "-" + platform + ".tar.gz",
              name);
      if (tar.directory(target.toFile()).inheritIO().start().waitFor() != 0) {
        throw new IOException("tar failed");
      }
    } finally {
      Files.move(named, home);
    }
  }
}
