package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The packaged {@code serve} with a plugin folder. */
record Served(Product product, Path folder, HttpClient client) implements AutoCloseable {
  static Served start(Product product, Path folder) {

    Path temporary = unchecked(() -> Files.createDirectories(product.home().resolve("tmp")));
    // The JDK keeps a soft reference to the last record class that it linked.
    String options = "-XX:SoftRefLRUPolicyMSPerMB=0 -Djava.io.tmpdir=" + temporary;
    return new Served(
        product,
        folder,
        product.variable("SIGNALBOX_JAVA_OPTS", options).serve("--plugins", folder.toString()));
  }

  static void await(String what, Callable<Boolean> condition) {
    Programs.await(what, Duration.ofSeconds(40), condition);
  }

  static void write(Path file, String text) {
    unchecked(() -> Files.createDirectories(file.getParent()));
    unchecked(() -> Files.writeString(file, text));
  }

  List<String> tools() {
    return client.tools().valueStream().map(tool -> tool.path("name").asString()).toList();
  }

  void awaitAnswer(String tool, String text) {
    await(
        tool + " to answer " + text,
        () -> tools().contains(tool) && client.call(tool).text().equals(text));
  }

  void awaitLog(String text) {
    await("the log to say " + text, () -> client.child().err().contains(text));
  }

  /** What a replaced plugin must not leave behind: loaders, threads, copies and open files. */
  String holdings() {
    return unchecked(
        () -> {
          Path scratch = Programs.scratch("census");
          Path threads = scratch.resolve("threads");
          Path commands =
              Files.writeString(
                  scratch.resolve("commands"),
                  "GC.run\nVM.classloader_stats\nThread.dump_to_file " + threads + "\n");
          String stats =
              Child.start(
                      System.getProperty("java.home") + "/bin/jcmd",
                      "" + client.child().process().pid(),
                      "-f",
                      commands.toString())
                  .exit()
                  .out();
          assertThat(stats).contains("JarLoader");
          String census =
              "loaders "
                  + stats.lines().filter(line -> line.contains("JarLoader")).count()
                  + " services "
                  + Files.readAllLines(threads).stream()
                      .filter(line -> line.matches("#.*-(service|register)\".*"))
                      .count();
          long open =
              Stream.of(new File("/proc/" + client.child().process().pid() + "/fd").listFiles())
                  .filter(Served::isPluginOrArchive)
                  .count();
          return census
              + " open "
              + open
              + " copies "
              + product
                  .home()
                  .resolve("tmp")
                  .toFile()
                  .list((_, name) -> name.endsWith(".jar"))
                  .length;
        });
  }

  private static boolean isPluginOrArchive(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath())
          .toString()
          .matches(".*(signalbox-plugin-.*|\\.db)");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  void awaitHoldings(String expected) {
    try {
      await("the old version to go", () -> holdings().equals(expected));
    } catch (AssertionError e) {
      assertThat(holdings()).isEqualTo(expected);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
