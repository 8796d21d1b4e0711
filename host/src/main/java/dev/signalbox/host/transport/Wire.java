package dev.signalbox.host.transport;

import dev.signalbox.host.json.JsonText;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One HTTP request and the means to answer it, once. */
record Wire(Request request, Response response, Callback callback) {
  String path() {
    return Request.getPathInContext(request);
  }

  /** The method, with HEAD as GET: the server leaves the body out by itself. */
  String method() {
    return request.getMethod().equals("HEAD") ? "GET" : request.getMethod();
  }

  @Nullable String header(String name) {
    return request.getHeaders().get(name);
  }

  InetAddress local() {
    return ((InetSocketAddress) request.getConnectionMetaData().getLocalSocketAddress())
        .getAddress();
  }

  InetAddress remote() {
    return ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress())
        .getAddress();
  }

  void json(int status, @Nullable Object tree) {
    send(status, "application/json", JsonText.bytes(tree));
  }

  void send(int status, String type, byte[] body) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
    send(status, body);
  }

  void send(int status, byte[] body) {
    response.setStatus(status);
    // Jetty ends a connection whose body went unread. Unless told, the client would use it again.
    boolean hasBody = request.getLength() > 0 || header("Transfer-Encoding") != null;
    if (status == 401 || (hasBody && Request.getContentBytesRead(request) == 0)) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
    }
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

  void refuseMethod(String allowed) {
    response.getHeaders().put(HttpHeader.ALLOW, allowed);
    refuse(405);
  }
}
