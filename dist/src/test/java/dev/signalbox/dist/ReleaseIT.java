package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.StdioClient;
import dev.signalbox.host.Folders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The release archive, unpacked read-only under a path with spaces, and run by a user who is not
 * root.
 */
class ReleaseIT {
  private static Path place;
  private static Path install;

  @BeforeAll
  static void unpack() throws IOException {
    place =
        Files.createTempDirectory(
            "signal box ",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    Path archive =
        files(Path.of("target"), 1).stream()
            .filter(file -> file.toString().matches(".*/signalbox-[\\d.]+-\\w+-\\w+\\.tar\\.gz"))
            .findFirst()
            .orElseThrow();
    shell("tar -xzf \"$1\" -C \"$2\" && chmod -R a-w \"$2\"/*", archive, place);
    install = files(place, 1).getLast();
    shell("mkdir -m 1777 \"$1/tmp\" && ln -s \"$2/bin/signalbox\" \"$1/link\"", place, install);
  }

  @AfterAll
  static void remove() {
    shell("chmod -R u+w \"$1\" && rm -r \"$1\"", place);
  }

  private static void shell(String script, Path... arguments) {
    Child.Exit exit =
        Child.start(
                Stream.concat(
                        Stream.of("sh", "-c", script, "sh"),
                        Stream.of(arguments).map(Path::toString))
                    .toArray(String[]::new))
            .exit();
    assertThat(exit.status()).as(exit.err()).isZero();
  }

  private static List<Path> files(Path folder, int depth) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.sorted().toList();
    }
  }

  private static ProcessBuilder command(Path launcher, String options, String... arguments) {
    ProcessBuilder builder =
        new Product()
            .launcher(launcher)
            .variable("HOME", place + "/tmp")
            .variable("SIGNALBOX_JAVA_OPTS", "-Djava.io.tmpdir=. " + options)
            .command(arguments)
            .directory(place.resolve("tmp").toFile());
    if (System.getProperty("user.name").equals("root")) {
      builder.command(
          Stream.concat(
                  Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"),
                  builder.command().stream())
              .toList());
    }
    return builder;
  }

  private static boolean usesTheCache(Path home) {
    Child.Exit exit =
        new Child(
                command(
                    home.resolve("bin/signalbox"), "-Xlog:class+load:stderr", "stdio", "--demo"),
                false)
            .exit();
    assertThat(exit.status()).isZero();
    return exit.err().contains("dev.signalbox.host.cli.Main source: shared objects file");
  }

  @Test
  void spawnsThroughASymlinkTwoAtOnceAndLeavesNothingBehind() throws Exception {
    List<Path> before = files(place, 9);
    try (ExecutorService two = Executors.newFixedThreadPool(2)) {
      for (Future<String> cycle :
          two.invokeAll(
              Collections.<Callable<String>>nCopies(
                  10,
                  () -> {
                    try (StdioClient client =
                        new StdioClient(command(place.resolve("link"), "", "stdio", "--demo"))) {
                      client.initialize();
                      return client
                              .call("get_active_alerts")
                              .structure()
                              .path("scraped_alerts_total")
                          + " "
                          + client.child().exit();
                    }
                  }))) {
        assertThat(cycle.get()).isEqualTo("3 " + new Child.Exit(0, "", ""));
      }
    }
    assertThat(files(place, 9)).isEqualTo(before);
  }

  @Test
  void nothingIsContactedAtStart() throws IOException {
    try (ServerSocket upstream = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      ProcessBuilder stdio = command(place.resolve("link"), "", "stdio");
      List.of("PROMETHEUS_URL", "LOKI_URL", "ELASTICSEARCH_URL")
          .forEach(
              name -> stdio.environment().put(name, "http://127.0.0.1:" + upstream.getLocalPort()));
      try (StdioClient client = new StdioClient(stdio)) {
        assertThat(client.call("list_sources").structure().path("sources_total").asInt())
            .isEqualTo(3);
        client.child().exit();
      }
      upstream.setSoTimeout(1);
      assertThatThrownBy(upstream::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void theClassCacheIsUsedWhereverItLiesButNeverForOtherCode() throws IOException {
    assertThat(usesTheCache(install)).isTrue();
    Path copy = place.resolve("z copy");
    shell("cp -r \"$1\" \"$2\" && chmod -R u+w \"$2\"", install, copy);
    try {
      assertThat(usesTheCache(copy)).as("a copy with new file times").isTrue();
      Path jar = copy.resolve("lib/signalbox-host.jar");
      try (FileSystem zip = FileSystems.newFileSystem(jar)) {
        Files.writeString(zip.getPath("patched"), "yes");
      }
      Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
      assertThat(usesTheCache(copy)).as("a patched jar, even an older one").isFalse();
      shell(
          "cp \"$1\"/lib/* \"$2/lib\" && cp \"$2\"/cache/call.aot \"$2\"/cache/stdio.aot",
          install,
          copy);
      assertThat(usesTheCache(copy)).as("a foreign cache under the right name").isFalse();
    } finally {
      Folders.delete(copy);
    }
  }
}
