package dev.signalbox.dist.harness;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Speaks to {@code serve}.
 *
 * @param url without a path
 * @param token null to send none
 */
public record HttpClient(Child child, String url, String token) implements McpClient {
  private static final java.net.http.HttpClient CLIENT =
      java.net.http.HttpClient.newBuilder()
          .version(java.net.http.HttpClient.Version.HTTP_1_1)
          .build();

  public HttpClient as(String other) {
    return new HttpClient(child, url, other);
  }

  /**
   * Sends a request, with a JSON body unless that is null, and alternating header names and values.
   */
  public HttpResponse<String> send(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofMinutes(2))
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream");
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return Programs.unchecked(
        () -> CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString()));
  }

  /** A plain request to any server of a test. */
  public static HttpResponse<String> fetch(
      String method, String url, String body, String... headers) {
    return new HttpClient(null, url, null).send(method, "", body, headers);
  }

  @Override
  public JsonNode request(String method, Map<String, ?> params) {
    return JSON.readTree(send("POST", "/mcp", McpClient.message(1, method, params)).body());
  }
}
