package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.Pseudoterminal;
import dev.signalbox.testkit.FakeUpstream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.mockserver.model.HttpRequest;

/** What {@code signalbox promql} sends, and what it says when that fails. */
class PromqlFailuresIT {
  private static final String QUERY = "/api/v1/query";
  private static final String ONE =
      "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[{\"metric\":{},\"value\":[1,\"1\"]}";

  private final FakeUpstream upstream = new FakeUpstream();
  private final Product product = new Product();

  private Child.Exit promql(String... options) {
    return product.run(
        Stream.concat(Stream.of("promql", "up", "--server", upstream.url()), Stream.of(options))
            .toArray(String[]::new));
  }

  private String file(String content) throws IOException {
    return Files.writeString(product.home().resolve("secret"), content).toString();
  }

  private static void assertFails(Child.Exit exit, int status, String start, String... parts) {
    assertThat(exit.err()).startsWith(start).contains(parts).doesNotContain("operator");
    assertThat(exit.out()).isEmpty();
    assertThat(exit.status()).isEqualTo(status);
  }

  @Test
  void aServerErrorIsNotRetried() {
    upstream.answer(QUERY, 503, "text/plain", "warming up");
    assertFails(promql(), 1, "[server_error] Server error", "503: warming up");
    assertThat(upstream.requests()).hasSize(1);
  }

  @Test
  void aReplyThatBreaksOffPrintsNothing() {
    upstream.answer(QUERY, ONE + ",{\"metric\":{},\"value\":[1,\"1\"]}".repeat(10_000));
    assertFails(promql("--output", "csv"), 1, "[bad_response]", "cut off");
  }

  @Test
  void aClosedPortIsAConnectionFailure() {
    String url = "http://127.0.0.1:" + Programs.freePort();
    assertFails(
        product.run("promql", "up", "--server", url),
        1,
        "[unreachable] Connection failure",
        url,
        "refused");
  }

  @Test
  void aSilentSourceTimesOutWithProgressOnlyOnATerminal() {
    upstream.hang(QUERY);
    product.settings(
        "sources: [{name: slow, type: prometheus, timeout: 2s, url: '" + upstream.url() + "'}]");
    assertFails(
        product.run("promql", "up", "--source", "slow"), 1, "[timeout] Timeout", "after 2s");
    String sent = Pseudoterminal.run(product, 80, "promql", "up");
    assertThat(sent).contains("s Waiting for Prometheus");
    assertThat(Pseudoterminal.plain(sent)).startsWith("[timeout]");
  }

  @Test
  void aServerGetsNoCredentialsButItsOwn() throws IOException {
    upstream.answer(QUERY, ONE + "]}}");
    product
        .variable("PROMETHEUS_URL", upstream.url())
        .variable("PROMETHEUS_TOKEN", "configured")
        .settings("sources: [broken");
    assertThat(promql().status()).isZero();
    promql("--token-file", file("\ufeffs3cret-token \r\n"));
    promql("--user", "ann", "--password-file", file("pass word\n"));
    assertThat(upstream.requests())
        .extracting(request -> request.getFirstHeader("Authorization"))
        .containsExactly("", "Bearer s3cret-token", "Basic YW5uOnBhc3Mgd29yZA==");
  }

  @Test
  void aSourceKeepsItsCredentialsAndALongQueryIsStillAGet() {
    upstream.answer(QUERY, ONE + "]},\"warnings\":[\"one store is down\"]}");
    String query = "up" + "+1".repeat(1100);
    Child.Exit exit =
        product
            .variable("PROMETHEUS_URL", upstream.url())
            .variable("PROMETHEUS_TOKEN", "configured")
            .run("promql", query);
    assertThat(exit.err()).contains("may be partial: one store is down");
    HttpRequest sent = upstream.requests().getFirst();
    assertThat(sent.getMethod().getValue()).isEqualTo("GET");
    assertThat(sent.getFirstHeader("Authorization")).isEqualTo("Bearer configured");
    assertThat(sent.getFirstHeader("Accept")).isEqualTo("application/json");
    assertThat(sent.getQueryStringParameterList()).hasSize(1);
  }

  @Test
  void anEchoedTokenIsNotPrinted() throws IOException {
    upstream.answer(QUERY, 403, "text/plain", "s3cret-token has expired");
    assertFails(
        promql("--token-file", file("s3cret-token")),
        1,
        "[permission_denied] Authentication failure",
        "*** has expired",
        "are invalid");
  }

  @Test
  void badUsageNamesTheFieldAndSendsNothing() {
    assertFails(
        product.run("promql", "up", "--server", "localhost"),
        2,
        "[invalid_argument] --server",
        "http://");
    assertFails(
        product.run("promql", "up"), 2, "[invalid_argument] --server is missing", "PROMETHEUS_URL");
    assertFails(promql("--since", "5"), 2, "[invalid_argument] --since", "has no unit");
    assertFails(
        promql("--token-file", "absent"), 2, "[invalid_argument] --token-file", "no such file");
    assertThat(upstream.requests()).isEmpty();
  }
}
