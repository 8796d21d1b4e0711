package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.plugins.Served.await;
import static dev.signalbox.dist.plugins.Served.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.StdioClient;
import dev.signalbox.testkit.FakeUpstream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;

class LiveSettingsIT {
  private static final String PLUGIN =
      "plugin: web\nversion: 1\ntools: [{name: ping, description: D, get: /ping}]";
  private static final String MAIN =
      """
      api:
        tokens: [{name: agent, token: %s}]
      sources:
        - {name: main, type: web, url: '%s'}
      """;

  @Test
  void sourcesFreezeWhileTheirFilesAreBrokenAndTokensStillRotate() throws Exception {
    Path folder = Programs.scratch("plugins");
    write(folder.resolve("web.yaml"), PLUGIN);
    try (Backend main = new Backend(_ -> "1");
        Backend team = new Backend(_ -> "2")) {
      Product product =
          new Product().settings(MAIN.formatted("first-token-0123456789", main.url()));
      Path dropIn = product.settingsFile().resolveSibling("sources.d/team.yaml");
      String good = "{name: team, type: web, url: '" + team.url() + "'}";
      write(dropIn, "name: [");
      assertThat(product.run("call", "list_sources", "--plugins", folder.toString()).status())
          .isEqualTo(2);
      try (Served served = Served.start(product, folder)) {
        HttpClient client = served.client();
        assertThat(sources(client)).isEqualTo("[main] frozen");
        assertThat(client.child().err()).contains("frozen", "team.yaml:1");
        assertThat(client.call("ping").structure().path("result").asInt()).isEqualTo(1);

        write(dropIn, good);
        awaitSources(client, "[main, team]");
        assertThat(client.call("ping", "source", "team").text()).isEqualTo("{\"result\":2}");

        write(dropIn, good.replace("url", "ulr"));
        awaitSources(client, "[main, team] frozen");
        product.settings(MAIN.formatted("second-token-0123456789", main.url()));
        await("the new token", () -> admits(client, "second"));
        assertThat(admits(client, "first")).isFalse();
        assertThat(sources(client)).isEqualTo("[main, team] frozen");

        write(dropIn, good);
        awaitSources(client, "[main, team]");
        for (Map.Entry<String, String> slip :
            Map.of("tokens:", "tokns:", "api:", "apii:").entrySet()) {
          product.settings(
              MAIN.formatted("third-token-0123456789", main.url())
                  .replace(slip.getKey(), slip.getValue()));
          served.awaitLog(slip.getValue().replace(":", " is not a known setting"));
          assertThat(admits(client, "second")).isTrue();
        }
        Files.delete(product.settingsFile());
        served.awaitLog("signalbox.yaml: there is no such file");
        assertThat(sources(client)).isEqualTo("[main, team] frozen");
        assertThat(admits(client, "second")).isTrue();

        product.settings(
            MAIN.formatted("second-token-0123456789", main.url())
                + "tools: {exclude: [query_metrics]}");
        write(dropIn, good.replace("}", ", auth: {bearer_file: secret}}"));
        served.awaitLog("missing or out of reach");
        write(dropIn.resolveSibling("secret"), "a-bearer-token");
        awaitSources(client, "[main, team]");
        assertThat(served.tools()).doesNotContain("query_metrics");
        await("the replaced source's connection to close", () -> team.open.get() == 0);

        Files.delete(dropIn);
        awaitSources(client, "[main]");
        assertThat(client.call("ping").text()).isEqualTo("{\"result\":1}");
        assertThat(main.accepted).hasValue(1);
      }
    }
  }

  @Test
  void aSourceTakesUpItsRenewedPemFileAndOutlastsAHalfWrittenOne() throws Exception {
    Path folder = Programs.scratch("plugins");
    write(folder.resolve("web.yaml"), PLUGIN);
    String url = new FakeUpstream().answer("/ping", "1").url().replace("http:", "https:");
    Product product =
        new Product()
            .settings("sources: [{name: main, type: web, url: '" + url + "', tls: {ca: ca.pem}}]");
    Path ca = product.settingsFile().resolveSibling("ca.pem");
    write(ca, unrelatedAuthority());
    try (Served served = Served.start(product, folder);
        InputStream right =
            FakeUpstream.class.getResourceAsStream(
                "/org/mockserver/socket/CertificateAuthorityCertificate.pem")) {
      assertThat(served.client().call("ping").text()).contains("certificate");
      String whole = new String(right.readAllBytes(), UTF_8);
      write(ca, whole);
      served.awaitAnswer("ping", "{\"result\":1}");

      write(ca, whole.substring(0, 200));
      served.awaitLog("ca.pem holds no PEM certificate");
      assertThat(served.client().call("ping").structure().path("result").asInt()).isEqualTo(1);

      write(ca, unrelatedAuthority());
      awaitSources(served.client(), "[main]");
      assertThat(served.client().call("ping").text()).contains("certificate");
    }
  }

  @Test
  void stdioChecksAPluginsSectionButNeedsNeitherItsSecretsNorItsDatabase() {
    Child.Exit refused = new Product().settings("digest:\n  shedule: '0 8 * * *'").run("stdio");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("signalbox.yaml:2", "digest.shedule", "Did you mean \"schedule\"");

    Product product =
        new Product()
            .settings(
                "digest: {schedule: '0 8 * * *', database: archive.db, database_password: '${UNSET}'}");
    try (StdioClient client = product.stdio()) {
      assertThat(client.tools().toString()).contains("get_latest_digest");
    }
    assertThat(product.settingsFile().resolveSibling("archive.db")).doesNotExist();
  }

  /** One of the JDK's own, which has signed nothing here. */
  private static String unrelatedAuthority() throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init((KeyStore) null);
    byte[] der =
        ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()[0].getEncoded();
    return "-----BEGIN CERTIFICATE-----\n"
        + Base64.getMimeEncoder().encodeToString(der)
        + "\n-----END CERTIFICATE-----\n";
  }

  private static boolean admits(HttpClient client, String token) {
    return client
            .as(token + "-token-0123456789")
            .send("POST", "/mcp", McpClient.message(1, "tools/list", Map.of()))
            .statusCode()
        == 200;
  }

  private static String sources(HttpClient client) {
    var answer = client.call("list_sources").structure();
    return answer.path("sources").findValuesAsString("name")
        + (answer.has("sources_frozen") ? " frozen" : "");
  }

  private static void awaitSources(HttpClient client, String expected) {
    await("the sources " + expected, () -> sources(client).equals(expected));
  }
}
