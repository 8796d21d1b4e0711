package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Requests.await;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.host.upstream.Pem;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;

class TlsIT {
  private static final char[] PASSWORD = "password".toCharArray();

  private record Pair(Path cert, Path key) {}

  @Test
  void servesHttpsAndTakesUpARenewedCertificateOnlyOnceItIsWhole() throws Exception {
    Pair first = selfSigned();
    Pair renewed = selfSigned();
    Product product = new Product().settings("api: {tls: {cert: cert.pem, key: key.pem}}");
    Path cert = Files.copy(first.cert(), product.settingsFile().resolveSibling("cert.pem"));
    Path key = Files.copy(renewed.key(), cert.resolveSibling("key.pem"));
    Child.Exit refused = product.run("serve", "--addr", "127.0.0.1:0");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err())
        .contains("api.tls", "key.pem is not the key of the first certificate in");

    Files.write(key, Files.readAllBytes(first.key()));
    try (HttpClient server = product.serve()) {
      assertThat(server.url()).startsWith("https://");
      assertThat(ping(server, first)).contains("\"result\":{}");
      assertThatThrownBy(() -> ping(server, renewed)).isInstanceOf(SSLHandshakeException.class);

      Files.write(cert, Files.readAllBytes(renewed.cert()));
      await(
          "the warning", () -> server.child().err().contains("The last certificate stays in use"));
      assertThat(ping(server, first)).contains("\"result\":{}");

      Files.write(key, Files.readAllBytes(renewed.key()));
      await("the new certificate", () -> ping(server, renewed).contains("\"result\":{}"));

      product.settings("");
      await("the advice", () -> server.child().err().contains("Still serving https"));
      assertThat(server.child().err()).doesNotContain("\tat ");
    }
  }

  private static String ping(HttpClient server, Pair trusted)
      throws IOException, InterruptedException {
    try (java.net.http.HttpClient client =
        java.net.http.HttpClient.newBuilder()
            .sslContext(Pem.context(trusted.cert(), null, null))
            .build()) {
      return client
          .send(
              HttpRequest.newBuilder(URI.create(server.url() + "/mcp"))
                  .headers("Authorization", "Bearer " + TOKEN, "Content-Type", "application/json")
                  .POST(HttpRequest.BodyPublishers.ofString(McpClient.message(1, "ping", Map.of())))
                  .build(),
              HttpResponse.BodyHandlers.ofString())
          .body();
    }
  }

  private static Pair selfSigned() throws IOException, GeneralSecurityException {
    Path file = Programs.scratch("tls").resolve("store.p12");
    Child.start(
            System.getProperty("java.home") + "/bin/keytool",
            "-genkeypair",
            "-alias",
            "own",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            file.toString(),
            "-storepass",
            new String(PASSWORD),
            "-J-XX:TieredStopAtLevel=1")
        .exit();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD);
    return new Pair(
        pem(file, "CERTIFICATE", store.getCertificate("own").getEncoded()),
        pem(file, "PRIVATE KEY", store.getKey("own", PASSWORD).getEncoded()));
  }

  private static Path pem(Path beside, String label, byte[] der) throws IOException {
    return Files.writeString(
        beside.resolveSibling(label),
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(der)));
  }
}
