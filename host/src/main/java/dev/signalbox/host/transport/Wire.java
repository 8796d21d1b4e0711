package dev.signalbox.host.transport;

import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One HTTP request and the means to answer it, once. */
record Wire(Request request, Response response, Callback callback) {
  String path() {
    return Request.getPathInContext(request);
  }

  @Nullable String header(String name) {
    return request.getHeaders().get(name);
  }

  /** The body; or null if it is over the limit, in which case the rest is not read. */
  byte @Nullable [] body(int limit) throws IOException {
    if (request.getLength() > limit) {
      return null;
    }
    byte[] body =
        Content.Source.asInputStream(request)
            .readNBytes(request.getLength() < 0 ? limit + 1 : (int) request.getLength() + 1);
    return body.length > limit ? null : body;
  }

  void json(int status, @Nullable Object tree) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    send(status, JsonText.bytes(tree));
  }

  void send(int status, byte[] body) {
    response.setStatus(status);
    response.getHeaders().put("X-Content-Type-Options", "nosniff");
    if (!response.getHeaders().contains(HttpHeader.CACHE_CONTROL)) {
      response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    }
    response.write(true, ByteBuffer.wrap(body), callback);
  }

  /** Answers with the status and its name, and nothing that depends on the settings. */
  void refuse(int status) {
    json(status, Map.of("error", HttpStatus.getMessage(status).toLowerCase(Locale.ROOT)));
  }
}
