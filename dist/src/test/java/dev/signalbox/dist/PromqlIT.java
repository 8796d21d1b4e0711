package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Terminal;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.Pseudoterminal;
import dev.signalbox.dist.harness.RealPrometheus;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The formats of {@code signalbox promql} against a real Prometheus. */
@Tag(Programs.EXTERNAL)
class PromqlIT {
  private static final long T = Instant.parse("2026-01-01T00:00:00Z").getEpochSecond();
  private static final String RANGE = "--start " + T + " --end " + (T + 30);
  private static final String AT = "--time " + (T + 30);
  private static RealPrometheus prometheus;

  @BeforeAll
  static void start() {
    prometheus =
        RealPrometheus.start(
            out -> {
              for (int i = 0; i < 3; i++) {
                out.write(
                    "depth{job=\"shop\",queue=\"mail\"} " + (i + 0.5) + " " + (T + 15 * i) + "\n");
                out.write(
                    "depth{job=\"shop\",queue=\"orders\"} " + 10 * i + " " + (T + 15 * i) + "\n");
              }
              out.write(
                  "odd{value=\"=1+1\",note=\"a,\\\"b\\\"\\nc\",esc=\"\033[31m日本\"} -2 " + T + "\n");
              for (int i = 0; i < 5000; i++) {
                out.write("spiky " + (i == 3333 ? 100 : 10 + i % 2) + " " + (T + 15 * i) + "\n");
              }
              Random random = new Random(9);
              for (int pod = 0; pod < 1000; pod++) {
                for (int i = 0; i < 1000; i += 10) {
                  out.write(
                      "big{pod=\"pod-"
                          + pod
                          + "\"} "
                          + 1000 * random.nextDouble()
                          + " "
                          + (T + 15 * i)
                          + "\n");
                }
              }
            });
  }

  @AfterAll
  static void stop() {
    prometheus.close();
  }

  private static String[] words(String query, String options) {
    return Stream.concat(
            Stream.of("promql", query, "--server", prometheus.url() + "/"),
            Stream.of(options.split(" ")))
        .toArray(String[]::new);
  }

  private static String out(String query, String options) {
    Child.Exit exit = new Product().run(words(query, options));
    assertThat(exit.status()).as(exit.err()).isZero();
    return exit.out();
  }

  @Test
  void aTableHasARowASample() {
    assertThat(out("depth", AT))
        .isEqualTo(
            """
        METRIC  job   queue   TIME                  VALUE
        depth   shop  mail    2026-01-01T00:00:30Z  2.5
        depth   shop  orders  2026-01-01T00:00:30Z  20
        """);
    assertThat(out("sum by (job) (depth)", RANGE))
        .isEqualTo(
            """
        job   TIME                  VALUE
        shop  2026-01-01T00:00:00Z  0.5
        shop  2026-01-01T00:00:15Z  11.5
        shop  2026-01-01T00:00:30Z  22.5
        """);
    assertThat(out("-1/0", AT))
        .isEqualTo("TIME                  VALUE\n2026-01-01T00:00:30Z  -Inf\n");
    assertThat(out("\"a b\"", AT))
        .isEqualTo("TIME                  VALUE\n2026-01-01T00:00:30Z  a b\n");
  }

  @Test
  void csvHasAHeaderAndNoFormula() {
    assertThat(out("odd", AT + " --output csv"))
        .isEqualTo(
            "__name__,esc,note,label_value,timestamp,value\nodd,\033[31m日本,\"a,\"\"b\"\"\nc\",'=1+1,2026-01-01T00:00:30Z,-2\n");
    assertThat(out("sum(depth)", RANGE + " --step 30s --output csv"))
        .isEqualTo("timestamp,value\n2026-01-01T00:00:00Z,0.5\n2026-01-01T00:00:30Z,22.5\n");
    assertThat(out("1/3", AT + " --output csv"))
        .isEqualTo("timestamp,value\n2026-01-01T00:00:30Z,0.3333333333333333\n");
    assertThat(out("\"@SUM(1)\"", AT + " --output csv"))
        .isEqualTo("timestamp,value\n2026-01-01T00:00:30Z,'@SUM(1)\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"odd", "depth[1m]", "1e-9", "\"é\\n\""})
  void jsonIsTheServersOwnResult(String query) {
    String time = (T + 30) + ".125";
    String printed = out(query, "--time " + time + " --output json");
    assertThat(McpClient.JSON.readTree(printed))
        .isEqualTo(prometheus.api("query", "query", query, "time", time).path("result"));
    assertThat(printed).doesNotContain("E9");
  }

  @Test
  void aGraphKeepsOneSampleInFiveThousand() {
    List<String> lines =
        out("spiky", "--start " + T + " --end " + (T + 15 * 4999) + " --output graph")
            .lines()
            .toList();
    // Sample 3333 of 5000 lies two thirds along the 95 columns.
    assertThat(lines.getFirst()).matches("100 ┤ {63}[⠁-⣿]");
    assertThat(lines).anyMatch(line -> line.matches(" +Jan 1 +03:00 +06:00.*18:00"));
    assertThat(lines.getLast()).isEqualTo("* spiky  min 10  max 100  last 11");
  }

  @Test
  void anInstantIsDrawnAsBars() {
    List<String> lines = out("depth", AT + " --output graph").lines().toList();
    assertThat(lines.get(0)).isEqualTo("depth{job=\"shop\"}");
    assertThat(lines.get(1)).isEqualTo("{queue=\"mail\"}    2.5 │" + "█".repeat(9) + "▋");
    assertThat(lines.get(2)).isEqualTo("{queue=\"orders\"}   20 │" + "█".repeat(77));
    assertThat(out("42", AT + " --output graph")).startsWith("scalar  42 │█");
    assertThat(out("\"text\"", AT + " --output graph")).isEqualTo("text\n");
  }

  @Test
  void aTerminalGetsColourAndATableThatFits() {
    String wide = Pseudoterminal.run(new Product(), 80, words("depth", AT));
    assertThat(wide).contains("\033[1m");
    assertThat(Pseudoterminal.plain(wide))
        .isEqualTo(
            "depth{job=\"shop\"} at 2026-01-01T00:00:30Z\nqueue   VALUE\nmail    2.5\norders  20\n");
    String narrow =
        Pseudoterminal.run(new Product().variable("NO_COLOR", "1"), 32, words("odd", AT));
    assertThat(narrow.replace("\r\033[K", ""))
        .doesNotContain("\033")
        .contains("\\u001b[31m日本", "=1+1", "-2");
    assertThat(Pseudoterminal.plain(narrow).lines()).allMatch(line -> Terminal.columns(line) <= 32);
  }

  @Test
  void anEmptyResultIsExplainedAndNoFailure() {
    Child.Exit exit = new Product().run(words("depth{queue=\"order\"}", RANGE + " --output json"));
    assertThat(exit.status()).isZero();
    assertThat(exit.out()).isEqualTo("[]\n");
    assertThat(exit.err())
        .startsWith("Empty result")
        .contains("2026-01-01T00:00:00Z to 2026-01-01T00:00:30Z", "\"orders\"");
  }

  @Test
  void aSyntaxErrorIsTheServersOwnText() {
    String query = "up{a=~\"(" + "x".repeat(900) + "\"}";
    JsonNode refusal =
        McpClient.JSON.readTree(
            HttpClient.fetch(
                    "GET",
                    prometheus.url() + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8),
                    null)
                .body());
    Child.Exit exit = new Product().run(words(query, AT));
    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.err())
        .startsWith("[bad_data] Query syntax error")
        .contains(refusal.path("error").asString());
  }

  /** In a thousand series, and in one. */
  @ParameterizedTest
  @ValueSource(strings = {"big[15000s:15s]", "sin(vector(time()))[1000000s:1s]"})
  void aMillionSamplesGoToCsvWithin200Megabytes(String query) throws IOException {
    Product product = new Product();
    try (Child child =
        new Child(
            product.command(words(query, "--time " + (T + 15 * 999) + ".5 --output csv")), true)) {
      BufferedReader rows = child.process().inputReader(UTF_8);
      long count = 0;
      long peak = 0;
      while (rows.readLine() != null) {
        // More than the pipe holds is still unread here, so the process is alive to be measured.
        peak = ++count == 990_000 ? child.peakMegabytes() : peak;
      }
      assertThat(count).isEqualTo(1_000_001);
      assertThat(peak).isBetween(20L, 200L);
      assertThat(child.exit().status()).isZero();
    }
    assertThat(product.home()).isEmptyDirectory();
  }

  @Test
  void aClosedPipeEndsItQuietly() throws IOException {
    Child child =
        new Child(
            new Product().command(words("big", "--start " + T + " --end " + (T + 600))), true);
    try (BufferedReader rows = child.process().inputReader(UTF_8)) {
      assertThat(rows.readLine()).startsWith("METRIC");
    }
    assertThat(child.exit()).isEqualTo(new Child.Exit(0, "", ""));
  }

  @Test
  void doctorReadsItsVersionAndClock() {
    Child.Exit exit = new Product().variable("PROMETHEUS_URL", prometheus.url()).run("doctor");
    assertThat(exit.out())
        .containsPattern("ok +prometheus +Prometheus \\d+\\.\\d+.* answered; its clock agrees");
    assertThat(exit.status()).isZero();
  }
}
