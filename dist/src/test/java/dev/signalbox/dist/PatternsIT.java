package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatternsIT {
  private static final String LOG =
      """
      2026-01-01 12:00:00 INFO served order 1 in 12 ms
      {"level":"info","msg":"served order 22 in 7 ms"}
      2026-01-01 12:00:01 ERROR charge failed
      java.lang.IllegalStateException: no card 7
      \tat shop.Billing.charge(Billing.java:10)

      level=info msg="served order 333 in 90 ms"
      2026-01-01 12:00:02 WARN 用户12余额不足 password=hunter2
      2026-01-01 12:00:03 WARN 用户345余额不足 password=letmein
      """;

  @TempDir Path folder;
  private final Product product = new Product();

  private Child.Exit run(byte[] log, String... options) throws IOException {
    Path file = Files.write(folder.resolve("app.log"), log);
    ProcessBuilder builder =
        product.command(
            Stream.concat(Stream.of("patterns"), Stream.of(options)).toArray(String[]::new));
    return new Child(builder.redirectInput(file.toFile()), false).exit();
  }

  @Test
  void groupsEveryFormatErrorsFirstHoweverTheFileWasSaved() throws IOException {
    for (String log :
        List.of(LOG, "\ufeff" + LOG.replace("\n", "\r\n").strip(), LOG.replace('\n', '\r'))) {
      Child.Exit exit = run(log.getBytes(UTF_8), "--output", "json");
      assertThat(
              exit.json()
                  .at("/patterns")
                  .valueStream()
                  .map(pattern -> pattern.get("count") + " " + pattern.get("lines")))
          .containsExactly("1 [3,4,5]", "2 [8,9]", "3 [1,2,7]");
      assertThat(exit.json().at("/patterns/0/template").asString())
          .isEqualTo("charge failed | java.lang.IllegalStateException: no card <*>");
      assertThat(exit.json().at("/patterns/2/template").asString())
          .isEqualTo("served order <*> in <*> ms");
    }
  }

  @Test
  void theTableCountsWhatItLeavesOutAndShowsNoCredential() throws IOException {
    Path file =
        Files.writeString(folder.resolve("журнал.log"), LOG + "FATAL refused password=swordfish\n");
    assertThat(product.run("patterns", file.toString(), "--limit", "2").out())
        .containsPattern("(?m)^ +1  FATAL +10  refused password=")
        .doesNotContain("swordfish")
        .endsWith("7 entries in 4 patterns. 2 not shown: raise --limit.\n");
  }

  @Test
  void whatIsNotALogIsRefusedWithTheCause() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(LOG.getBytes(UTF_8));
    }
    for (byte[] bytes : List.of(packed.toByteArray(), LOG.getBytes(StandardCharsets.UTF_16))) {
      Child.Exit exit = run(bytes);
      assertThat(exit.status()).isEqualTo(2);
      assertThat(exit.err()).contains("not UTF-8 text");
    }
    assertThat(product.run("patterns", "absent.log").err())
        .contains("absent.log: there is no such file");
  }

  @Test
  void aSmallHeapTakesAHugeLineAndLinesThatAllDiffer() throws IOException {
    Random random = new Random(1);
    StringBuilder log = new StringBuilder("x".repeat(40_000_000)).append('\n');
    for (int i = 0; i < 100_000 * 80; i++) {
      log.append(i % 80 == 79 ? '\n' : i % 8 == 7 ? ' ' : (char) random.nextInt('g', 'z'));
    }
    product.variable("SIGNALBOX_JAVA_OPTS", "-Xmx96m");
    Child.Exit exit =
        run(log.append("FATAL the last words").toString().getBytes(UTF_8), "--limit", "1");
    assertThat(exit.out()).contains("100002  the last words", "100002 entries");
    assertThat(exit.err()).contains("too many different lines");
  }

  @Test
  void theToolFindsTheSyntheticIncident() {
    try (McpClient client = product.stdio("--demo")) {
      McpClient.Called called = client.call("log_patterns");
      assertThat(called.structure().at("/patterns/0/level").asString()).isEqualTo("ERROR");
      assertThat(called.text())
          .contains("connection pool exhausted for db-primary, waited <*>, order <*>", "sample");
    }
  }
}
