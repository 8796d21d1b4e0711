package dev.signalbox.dist;

import dev.signalbox.host.Folders;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.plugins.PluginJar;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lays out {@code target/signalbox}: launcher, runtime image, libraries, plugins and class caches.
 */
public final class Assemble {
  /** All of Java SE, for plugins that we have never seen, and what their libraries often need. */
  private static final String MODULES =
      "java.se,jdk.unsupported,jdk.net,jdk.zipfs,jdk.charsets,jdk.naming.dns,jdk.management,jdk.httpserver";

  private final Path module;
  private final Path home;

  private Assemble(Path module) {
    this.module = module;
    this.home = module.resolve("target/signalbox");
  }

  /**
   * Takes the dist module's folder, the version, and whether to make class caches and the archive.
   */
  public static void main(String[] arguments) throws Exception {
    Assemble assemble = new Assemble(Path.of(arguments[0]));
    assemble.runtime();
    assemble.libraries();
    assemble.plugins();
    MavenRepository.write(
        assemble.module.resolve(".."), fresh(assemble.home.resolve("maven")), arguments[1]);
    boolean whole = Boolean.parseBoolean(arguments[2]);
    Launcher.install(assemble.module, assemble.home, whole);
    if (whole) {
      Archive.write(assemble.module, assemble.home, arguments[1]);
    }
    // ./signalbox builds again when a source is newer than this.
    Files.writeString(assemble.module.resolve("target/assembled"), arguments[1]);
  }

  private void runtime() throws IOException, InterruptedException {
    Path runtime = home.resolve("runtime");
    Path stamp = module.resolve("target/runtime.stamp");
    String wanted = Runtime.version() + " " + MODULES;
    if (Files.exists(runtime) && Files.exists(stamp) && Files.readString(stamp).equals(wanted)) {
      return;
    }
    Folders.delete(runtime);
    Process jlink =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jlink").toString(),
                "-J-XX:+UseSerialGC",
                "-J-XX:TieredStopAtLevel=1",
                "--add-modules",
                MODULES,
                "--no-header-files",
                "--no-man-pages",
                "--output",
                runtime.toString())
            .inheritIO()
            .start();
    if (jlink.waitFor() != 0) {
      throw new IOException("jlink failed");
    }
    Files.writeString(stamp, wanted);
  }

  private void libraries() throws IOException {
    Path lib = fresh(home.resolve("lib"));
    for (String entry :
        Files.readString(module.resolve("target/host.classpath"))
            .strip()
            .split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      String name = String.valueOf(jar.getFileName());
      Files.copy(jar, lib.resolve(name.startsWith("signalbox-host") ? "signalbox-host.jar" : name));
    }
  }

  private void plugins() throws IOException {
    Path folder = fresh(home.resolve("plugins"));
    Host host = new Host(Startup.ofProcess(Options.parse(List.of()), new Secrets(), false));
    for (Path plugin : list(module.resolveSibling("plugins"))) {
      String name = plugin.getFileName() + ".jar";
      Path jar = plugin.resolve("target/plugin").resolve(name);
      if (Files.exists(jar)) {
        PluginJar.index(Files.copy(jar, folder.resolve(name)), host);
      }
    }
  }

  private static Path fresh(Path folder) throws IOException {
    Folders.delete(folder);
    return Files.createDirectories(folder);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
