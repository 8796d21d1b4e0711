package dev.signalbox.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.mockserver.model.HttpRequest.request;
import static org.mockserver.model.HttpResponse.response;

import dev.signalbox.api.Default;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.mockserver.configuration.Configuration;
import org.mockserver.integration.ClientAndServer;
import org.mockserver.model.HttpRequest;

/**
 * A backend on loopback that answers as a test says. MockServer takes seconds to start, so all
 * share one, each under a path of its own.
 */
public final class FakeUpstream {
  private static final AtomicInteger COUNT = new AtomicInteger();

  static {
    // MockServer logs every request, which buries a test's own failure.
    System.setProperty("org.slf4j.simpleLogger.log.org.mockserver", "error");
  }

  private static final ClientAndServer SERVER =
      ClientAndServer.startClientAndServer(
          Configuration.configuration()
              .localBoundIP("127.0.0.1")
              .disableSystemOut(true)
              .attemptToProxyIfNoMatchingExpectation(false),
          0);

  private record Recording(
      String path,
      int status,
      @Default("text/plain") String contentType,
      @Default("") String body) {}

  private final String prefix = "/upstream" + COUNT.incrementAndGet() + "x";

  /** The URL to give a source. */
  public String url() {
    return "http://127.0.0.1:" + SERVER.getLocalPort() + prefix;
  }

  /** Answers every request to a path, which may be a regular expression, with this JSON. */
  public FakeUpstream answer(String path, String json) {
    return answer(path, 200, "application/json", json);
  }

  public FakeUpstream answer(String path, int status, String contentType, String body) {
    SERVER
        .when(at(path))
        .respond(
            response()
                .withStatusCode(status)
                .withHeader("Content-Type", contentType)
                .withBody(body.getBytes(UTF_8)));
    return this;
  }

  /**
   * Answers as a real server did: a class path resource with path, status, content_type and body.
   */
  public FakeUpstream replay(String resource) {
    Recording recording = recording(resource);
    return answer(recording.path(), recording.status(), recording.contentType(), recording.body());
  }

  /** Gives a recorded answer at another path. */
  public FakeUpstream replay(String resource, String path) {
    Recording recording = recording(resource);
    return answer(path, recording.status(), recording.contentType(), recording.body());
  }

  /** Takes requests to a path and does not answer them. */
  public FakeUpstream hang(String path) {
    SERVER.when(at(path)).respond(response().withDelay(TimeUnit.MINUTES, 5));
    return this;
  }

  /** The requests received so far, in order. */
  public List<HttpRequest> requests() {
    return List.of(SERVER.retrieveRecordedRequests(at(".*")));
  }

  /** A matcher for a path of this upstream, to use with {@link #server}. */
  public HttpRequest at(String path) {
    return request().withPath(prefix + path);
  }

  /** MockServer itself, for what the other methods do not cover. */
  public ClientAndServer server() {
    return SERVER;
  }

  private static Recording recording(String resource) {
    try (InputStream in =
        Thread.currentThread().getContextClassLoader().getResourceAsStream(resource)) {
      return Binder.REPLIES.bind(
          Recording.class, JsonText.DEFAULT.read(requireNonNull(in, resource).readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
