package dev.signalbox.dist.endpoint;

import static dev.signalbox.dist.endpoint.Requests.ask;
import static dev.signalbox.dist.endpoint.Requests.audit;
import static dev.signalbox.dist.endpoint.Requests.await;
import static dev.signalbox.dist.endpoint.Requests.metric;
import static dev.signalbox.dist.endpoint.Requests.queryMessage;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two replicas behind nginx, which takes them in turn and sends no request twice. */
@Tag(Programs.EXTERNAL)
class ReplicasIT {
  private static final int CALLERS = 8;
  private static final int MOST_CALLS = 20_000;

  @Test
  void theyServeOneClientAndStoppingOneUnderLoadLosesNoCall() throws Exception {
    try (Backend backend = new Backend()) {
      Product product =
          new Product()
              .settings(
                  "api: {hosts: [mcp.example.com]}\nsources:\n"
                      + backend.source("shop")
                      + backend.source("slow"));
      int port = Programs.freePort();
      try (HttpClient one = product.serve();
          HttpClient two = product.serve();
          Child nginx = nginx(port, one, two)) {
        HttpClient front = new HttpClient(nginx, "http://127.0.0.1:" + port, TOKEN);
        await("nginx", () -> front.send("GET", "/readyz", null).statusCode() == 200);

        String session =
            front
                .send("POST", "/mcp", McpClient.message(1, "initialize", Map.of()))
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();
        assertThat(
                front
                    .send("POST", "/mcp", queryMessage(2, "shop"), "Mcp-Session-Id", session)
                    .body())
            .contains("42");
        assertThat(List.of(one, two))
            .allMatch(
                replica -> metric(replica, "signalbox_mcp_requests_total{status=\"served\"}") == 1);

        AtomicInteger answered = new AtomicInteger(1);
        AtomicBoolean enough = new AtomicBoolean();
        Queue<String> lost = new ConcurrentLinkedQueue<>();
        try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
          for (int i = 0; i < CALLERS; i++) {
            String source = i % 2 == 0 ? "slow" : "shop";
            callers.execute(
                () -> {
                  for (int calls = 0; calls < MOST_CALLS && !enough.get(); calls++) {
                    try {
                      assertThat(ask(front, source)).contains("42");
                      answered.incrementAndGet();
                    } catch (RuntimeException | AssertionError e) {
                      lost.add(e.toString());
                    }
                  }
                });
          }
          try {
            await("load", () -> answered.get() > 200);
            one.child().process().destroy();
            one.child().exit();
            int atStop = answered.get();
            await("more load", () -> answered.get() > atStop + 100);
          } finally {
            enough.set(true);
          }
        }
        assertThat(lost).isEmpty();
        two.close();
        assertThat(audit(one)).hasSizeGreaterThan(50);
        assertThat(audit(one).size() + audit(two).size()).isEqualTo(answered.get());
      }
    }
  }

  private static Child nginx(int port, HttpClient one, HttpClient two) throws IOException {
    Path folder = Programs.scratch("nginx");
    String temporary =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path " + kind + ";")
            .collect(joining(" "));
    Files.writeString(
        folder.resolve("nginx.conf"),
        """
        daemon off; master_process off; pid nginx.pid;
        events {}
        http {
          access_log off; %s
          upstream signalbox { server %s; server %s; keepalive 16; }
          server {
            listen 127.0.0.1:%d;
            location / {
              proxy_pass http://signalbox;
              proxy_http_version 1.1;
              proxy_set_header Connection "";
              proxy_set_header Host mcp.example.com;
              proxy_set_header X-Forwarded-For $remote_addr;
            }
          }
        }
        """
            .formatted(
                temporary,
                URI.create(one.url()).getAuthority(),
                URI.create(two.url()).getAuthority(),
                port));
    return Child.start(
        Programs.path("debian/usr/sbin/nginx"),
        "-p",
        folder.toString(),
        "-c",
        "nginx.conf",
        "-e",
        "stderr");
  }
}
