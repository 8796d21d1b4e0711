package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The backend of a training run: canned replies on loopback, over HTTP and HTTPS. */
final class StandIn implements AutoCloseable {
  private static final String PASSWORD = "training";

  /** The reply to a path that ends so. */
  record Canned(String path, Object body) {}

  private final HttpServer plain;
  private final HttpsServer secure;
  private final Path certificate;

  StandIn(Path folder, List<Canned> replies)
      throws IOException, GeneralSecurityException, InterruptedException {
    Path keys = folder.resolve("keys.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-alias",
                "key",
                "-dname",
                "CN=training",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                PASSWORD,
                "-keystore",
                keys.toString())
            .start();
    if (keytool.waitFor() != 0) {
      throw new IOException(
          "keytool failed: " + new String(keytool.getErrorStream().readAllBytes(), UTF_8));
    }
    KeyStore store = KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray());
    certificate =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(store.getCertificate("key").getEncoded())
                + "\n-----END CERTIFICATE-----\n");
    InetSocketAddress loopback =
        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
    plain = HttpServer.create(loopback, 0);
    secure = HttpsServer.create(loopback, 0);
    KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    own.init(store, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(own.getKeyManagers(), null, null);
    secure.setHttpsConfigurator(new HttpsConfigurator(tls));
    serve(plain, replies);
    serve(secure, replies);
  }

  Map<String, String> variables() {
    return Map.of(
        "PLAIN",
        "http://127.0.0.1:" + plain.getAddress().getPort(),
        "SECURE",
        "https://127.0.0.1:" + secure.getAddress().getPort(),
        "CA",
        certificate.toString());
  }

  private static void serve(HttpServer server, List<Canned> replies) {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            Optional<Canned> reply =
                replies.stream()
                    .filter(canned -> exchange.getRequestURI().getPath().endsWith(canned.path()))
                    .findFirst();
            byte[] body = JsonText.bytes(reply.map(Canned::body).orElse(Map.of()));
            exchange.sendResponseHeaders(reply.isPresent() ? 200 : 404, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  @Override
  public void close() {
    plain.stop(0);
    secure.stop(0);
  }
}
