package dev.signalbox.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockserver.model.HttpError.error;
import static org.mockserver.model.HttpResponse.response;

import dev.signalbox.api.Failure;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.Outcome;
import dev.signalbox.testkit.TestHost;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way that an upstream can fail, seen through a tool. */
class FaultsTest {
  private static final String QUERY = "/api/v1/query";
  private static final String ONE =
      "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[{\"metric\":{},\"value\":[1767225600,\"1\"]}]}}";

  private final FakeUpstream upstream = new FakeUpstream();

  private TestHost start(String more) {
    return TestHost.with(new PrometheusPlugin())
        .settings(
            "sources:\n  - name: prod\n    type: prometheus\n    url: "
                + upstream.url()
                + "/\n"
                + more)
        .start();
  }

  private String ask(String more) {
    try (TestHost host = start(more)) {
      return host.call("prometheus_query", "query", "up").text();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      400 | parse error at line 1                                             | [bad_data]          | parse error at line 1
      401 | no org id                                                         | [permission_denied] | no org id
      403 | {"status":"error","errorType":"bad_data","error":"wrong tenant"}  | [permission_denied] | wrong tenant
      404 | 404 page not found                                                | [bad_response]      | 404 page not found
      413 | too big                                                           | [too_large]         | too big
      422 | {"status":"error","errorType":"execution","error":"many-to-many"} | [execution]         | many-to-many
      429 | slow down                                                         | [busy]              | slow down
      499 | {"status":"error","errorType":"canceled","error":"gave up"}       | [canceled]          | gave up
      500 | {"status":"error","errorType":"internal","error":"disk"}          | [server_error]      | disk
      504 | upstream timed out                                                | [timeout]           | upstream timed out
      200 | {"status":"error","errorType":"bad_data","error":"late refusal"}  | [bad_data]          | late refusal
      200 | {"hello":"world"}                                                 | [bad_response]      | not a Prometheus result
      200 | {"status":"success"}                                              | [bad_response]      | not a Prometheus result
      200 | {"status":"success","data":{"resultType":"vector","result":[{"me  | [bad_response]      | cut off
      200 | OK                                                                | [bad_response]      | valid JSON: OK
      """)
  void theKindAndTheUpstreamsReasonAreKept(int status, String body, String kind, String reason) {
    upstream.answer(QUERY, status, "text/plain", body);
    assertThat(ask("")).startsWith(kind).contains(reason);
    assertThat(upstream.requests()).as("no retry").hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"200,[bad_response]", "502,[server_error]"})
  void anHtmlPageIsNamedByItsTitleAlone(int status, String kind) {
    upstream.answer(
        QUERY,
        status,
        "text/html",
        "<!DOCTYPE html><html><head><title>Sign in</title></head>"
            + "<p>Please try again.</p>".repeat(900));
    assertThat(ask(""))
        .startsWith(kind)
        .contains("an HTML page titled \"Sign in\"")
        .doesNotContain("<")
        .hasSizeLessThan(400);
  }

  @Test
  void aStackTraceIsLeftOut() {
    upstream.answer(
        QUERY,
        500,
        "text/plain",
        "java.lang.IllegalStateException: no disk\n\tat org.example.Store.read(Store.java:1)\n");
    assertThat(ask("")).contains("no disk").doesNotContain("Store.java");
  }

  @Test
  void aBodyThatEndsEarlyIsNeverShownInPart() {
    upstream
        .server()
        .when(upstream.at(QUERY))
        .error(
            error()
                .withDropConnection(true)
                .withResponseBytes(
                    ("HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n" + ONE).getBytes(UTF_8)));
    assertThat(ask("")).startsWith("[bad_response]").contains("cut off");
  }

  @Test
  void aDroppedConnectionIsNotRetried() {
    upstream.server().when(upstream.at(QUERY)).error(error().withDropConnection(true));
    assertThat(ask("")).startsWith("[unreachable]");
    assertThat(upstream.requests()).hasSize(1);
  }

  @Test
  void aRefusedConnectionShowsOnlyTheOrigin() throws IOException {
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }
    try (TestHost host =
        TestHost.with(new PrometheusPlugin())
            .source("prometheus", "http://kim:hunter2@127.0.0.1:" + port + "/private?key=k")
            .start()) {
      assertThat(host.call("prometheus_query", "query", "up").text())
          .isEqualTo(
              "[unreachable] Source \"prometheus\" (http://127.0.0.1:"
                  + port
                  + ") refused the connection. This is an infrastructure fault: tell the operator rather than retrying.");
    }
  }

  @Test
  void aHangEndsAtTheSourcesTimeout() {
    upstream.hang(QUERY);
    assertThat(ask("    timeout: 500ms\n")).startsWith("[timeout] Prometheus timeout after 500ms");
  }

  @Test
  void aHungSourceFillsOnlyItsOwnBound() throws Exception {
    FakeUpstream other = new FakeUpstream().answer(QUERY, ONE);
    upstream.hang(QUERY);
    try (TestHost host =
        start(
            "    max_concurrent: 1\n    max_waiting: 0\n  - {name: other, type: prometheus, url: '"
                + other.url()
                + "'}\n")) {
      FutureTask<Outcome> hung =
          new FutureTask<>(() -> host.call("prometheus_query", "query", "up", "source", "prod"));
      Thread caller = Thread.startVirtualThread(hung);
      while (upstream.requests().isEmpty() && !hung.isDone()) {
        Thread.sleep(10);
      }
      assertThat(host.call("prometheus_query", "query", "up", "source", "prod").error())
          .isEqualTo(Failure.Kind.BUSY);
      assertThat(host.call("prometheus_query", "query", "up", "source", "other").error()).isNull();
      caller.interrupt();
      assertThat(hung.get().error()).isEqualTo(Failure.Kind.CANCELED);
    }
  }

  @Test
  void aReplyPastALimitIsRefused() {
    upstream.answer(
        QUERY, "{\"extra\":" + "[".repeat(70) + "]".repeat(70) + "," + ONE.substring(1));
    assertThat(ask("")).startsWith("[too_large]").contains("nested too deeply");
    assertThat(ask("limits: {json_depth: 100, streamed_reply_bytes: 50}"))
        .startsWith("[too_large]")
        .contains("limit of 50 bytes");
    assertThat(ask("limits: {json_depth: 100}")).startsWith("1 series");
  }

  @Test
  void aRedirectCarriesNoCredentialElsewhere() {
    FakeUpstream elsewhere = new FakeUpstream();
    upstream
        .server()
        .when(upstream.at(QUERY))
        .respond(response().withStatusCode(302).withHeader("Location", elsewhere.url() + QUERY));
    assertThat(ask("    auth: {bearer: very-secret-token}\n"))
        .startsWith("[bad_response]")
        .contains("redirect");
    assertThat(elsewhere.requests()).isEmpty();
  }

  @Test
  void aPasswordThatTheUpstreamEchoesIsStruck() {
    upstream.answer(QUERY, 401, "text/plain", "hunter2 is wrong; you sent a2ltOmh1bnRlcjI=");
    assertThat(ask("    auth: {username: kim, password: hunter2}\n"))
        .contains("*** is wrong; you sent ***");
    assertThat(upstream.requests().getFirst().getFirstHeader("Authorization"))
        .isEqualTo("Basic a2ltOmh1bnRlcjI=");
  }

  @Test
  void parallelCallsEachCarryTheirOwnTenant() throws Exception {
    upstream.answer(QUERY, ONE);
    try (TestHost host =
            start(
                "    tenant: prod\n  - {name: b, type: prometheus, tenant: b, headers: {X-Team: blue}, url: '"
                    + upstream.url()
                    + "'}\n");
        ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
      callers.invokeAll(
          IntStream.range(0, 40)
              .mapToObj(i -> i % 2 == 0 ? "prod" : "b")
              .<Callable<Outcome>>map(
                  name -> () -> host.call("prometheus_query", "query", name, "source", name))
              .toList());
    }
    assertThat(upstream.requests())
        .hasSize(40)
        .allSatisfy(
            sent -> {
              assertThat(sent.getFirstHeader("X-Scope-OrgID"))
                  .isEqualTo(sent.getFirstQueryStringParameter("query"));
              assertThat(sent.containsHeader("X-Team"))
                  .isEqualTo(sent.getFirstHeader("X-Scope-OrgID").equals("b"));
            });
  }

  @Test
  void aTokenFileIsReadAgainWhenItChanges(@TempDir Path folder) throws IOException {
    upstream.answer(QUERY, ONE);
    Path token = Files.writeString(folder.resolve("token"), "first\r\n");
    try (TestHost host = start("    auth: {bearer_file: '" + token + "'}\n")) {
      host.call("prometheus_query", "query", "up");
      Files.writeString(token, "the-second\n");
      host.call("prometheus_query", "query", "up");
    }
    assertThat(upstream.requests())
        .extracting(sent -> sent.getFirstHeader("Authorization"))
        .containsExactly("Bearer first", "Bearer the-second");
  }

  @Test
  void aCompressedReplyIsRead() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(ONE.getBytes(UTF_8));
    }
    upstream
        .server()
        .when(upstream.at(QUERY))
        .respond(response().withHeader("Content-Encoding", "gzip").withBody(packed.toByteArray()));
    assertThat(ask("")).startsWith("1 series");
    assertThat(upstream.requests().getFirst().containsHeader("Accept-Encoding"))
        .as("not asked for on loopback")
        .isFalse();
  }
}
