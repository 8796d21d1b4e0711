package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.signalbox.api.Http;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Source;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.host.upstream.Pem;
import dev.signalbox.testkit.TestHost;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A private CA, client certificates in each key format that OpenSSL writes, and a proxy. */
@Tag(Programs.EXTERNAL)
class UpstreamTlsTest {
  private static final Path KEYS = Programs.scratch("keys");
  private static HttpsServer server;

  record Backend(Http http) implements Source {}

  @BeforeAll
  static void start() throws IOException {
    assertThat(
            new Child(
                    new ProcessBuilder(
                            "sh",
                            "-ec",
                            """
        openssl req -x509 -newkey rsa:2048 -nodes -keyout ca.key -out ca.pem -subj /CN=ca
        openssl genrsa -traditional -out rsa.key 2048
        openssl ecparam -genkey -name prime256v1 -out ec.key
        openssl genpkey -algorithm ed25519 -out pkcs8.key
        for name in rsa ec pkcs8; do
          openssl req -x509 -CA ca.pem -CAkey ca.key -key $name.key -out $name.pem -subj /CN=$name -addext subjectAltName=IP:127.0.0.1
        done""")
                        .directory(KEYS.toFile()),
                    false)
                .exit()
                .status())
        .isZero();
    server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(
            Pem.context(KEYS.resolve("ca.pem"), KEYS.resolve("rsa.pem"), KEYS.resolve("rsa.key"))) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters mutual = getSSLContext().getDefaultSSLParameters();
            mutual.setNeedClientAuth(true);
            parameters.setSSLParameters(mutual);
          }
        });
    echo(server);
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  private static void echo(HttpServer at) {
    at.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange
                .getResponseBody()
                .write(
                    (exchange.getRequestURI()
                            + " "
                            + exchange.getRequestHeaders().getFirst("Accept-Encoding"))
                        .getBytes(UTF_8));
          }
        });
    at.start();
  }

  private static String fetch(String settings) {
    SignalPlugin plugin =
        registry -> registry.sourceType("backend", context -> new Backend(context.http()));
    try (TestHost host =
        TestHost.with(plugin)
            .settings(
                "sources: [{name: b, type: backend, "
                    + settings.replace("KEYS", KEYS.toString())
                    + "}]")
            .start()) {
      return host.use(
          Backend.class, backend -> backend.http().get("/q/{}", "a b/c?d").send().text());
    }
  }

  private static String url() {
    return "url: 'https://127.0.0.1:" + server.getAddress().getPort() + "/base/'";
  }

  @ParameterizedTest
  @ValueSource(strings = {"rsa", "ec", "pkcs8"})
  void mutualTlsWorks(String name) {
    assertThat(
            fetch(
                url()
                    + ", tls: {ca: KEYS/ca.pem, cert: KEYS/"
                    + name
                    + ".pem, key: KEYS/"
                    + name
                    + ".key}"))
        .isEqualTo("/base/q/a%20b%2Fc%3Fd null");
  }

  @Test
  void anUnknownCaAndAMissingClientCertificateAreRefused() {
    assertThatThrownBy(() -> fetch(url()))
        .hasMessageStartingWith("[unreachable]")
        .hasMessageContaining("TLS handshake");
    assertThatThrownBy(() -> fetch(url() + ", tls: {ca: KEYS/ca.pem}"))
        .hasMessageStartingWith("[unreachable]");
  }

  @Test
  void aProxyGetsTheWholeUrl() throws IOException {
    HttpServer proxy = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    echo(proxy);
    try {
      assertThat(
              fetch(
                  "url: 'http://127.0.0.1:1', proxy: 'http://127.0.0.1:"
                      + proxy.getAddress().getPort()
                      + "'"))
          .isEqualTo("http://127.0.0.1:1/q/a%20b%2Fc%3Fd gzip");
    } finally {
      proxy.stop(0);
    }
  }
}
