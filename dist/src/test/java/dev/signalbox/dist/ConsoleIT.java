package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.testkit.FakeUpstream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleIT {
  private static final String HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>";
  private static HttpClient server;

  @BeforeAll
  static void start() throws IOException {
    long now = Instant.now().getEpochSecond();
    FakeUpstream prometheus =
        new FakeUpstream()
            .answer(
                "/api/v1/query.*",
                """
        {"status":"success","warnings":["%1$s"],"data":{"resultType":"matrix","result":[
          {"metric":{"job":"%1$s"},"values":[[%2$d,"1"],[%3$d,"3"],[%4$d,"2"]]}]}}"""
                    .formatted(HOSTILE, now - 1800, now - 1500, now - 60));
    FakeUpstream loki =
        new FakeUpstream()
            .answer(
                "/loki/api/v1/query_range",
                """
        {"status":"success","data":{"resultType":"streams","result":[
          {"stream":{"app":"web"},"values":[["%d000000000","GET /?q=%s"]]}]}}"""
                    .formatted(now - 60, HOSTILE));
    Path plugins = Programs.scratch("plugins");
    Files.writeString(plugins.resolve("torn.jar"), "no jar");
    server =
        new Product()
            .settings(
                """
        sources:
          - {name: shop, type: sample}
          - {name: prod, type: prometheus, url: '%s', description: '%s'}
          - {name: logs, type: loki, url: '%s'}
          - {name: closed, type: prometheus, url: 'http://127.0.0.1:%d'}
        """
                    .formatted(prometheus.url(), HOSTILE, loki.url(), Programs.freePort()))
            .serve("--plugins", plugins.toString());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void thePageNeedsNoTokenButItsDataDoes() {
    HttpResponse<String> page = server.as(null).send("GET", "/", null);
    assertThat(page.statusCode()).isEqualTo(200);
    assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe", "http", "*");
    assertThat(server.as(null).send("GET", "/api/plugins", null).statusCode()).isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/console/",
        "/console/absent.js",
        "/console/uPlot.js",
        "/console/META-INF/MANIFEST.MF"
      })
  void nothingButItsOwnFilesIsServed(String path) {
    assertThat(server.as(null).send("GET", path, null).statusCode()).isEqualTo(404);
  }

  /** The steps are in {@code drive.mjs}, whose screenshots stay under {@code target/scratch}. */
  @Test
  @Tag(Programs.EXTERNAL)
  void everyViewWorksInABrowser() {
    ProcessBuilder node =
        new ProcessBuilder(
            Programs.path("conda/bin/node"),
            "--test-reporter=tap",
            "src/test/resources/console/drive.mjs");
    node.environment()
        .putAll(
            Map.of(
                "URL",
                server.url(),
                "TOKEN",
                Product.TOKEN,
                "HOSTILE",
                HOSTILE,
                "CHROMIUM",
                Programs.path("browser/chromium"),
                "PLAYWRIGHT",
                Programs.path("browser/node_modules/playwright-core"),
                "SHOTS",
                Programs.scratch("console").toString()));
    Child.Exit exit = new Child(node, false).exit();
    assertThat(exit.out()).as(exit.err()).contains("# pass 11", "# fail 0");
    assertThat(exit.status()).isZero();
  }
}
