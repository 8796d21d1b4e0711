package dev.signalbox.host.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.mcp.Messages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.eclipse.jetty.io.Content;
import org.jspecify.annotations.Nullable;

/**
 * The reply to one request: plain JSON, or an event stream once a notification comes before the
 * answer.
 */
final class McpReply {
  private final Wire wire;
  private final boolean modern;
  private final ReentrantLock writing = new ReentrantLock();
  private volatile boolean streaming;
  private boolean finished;
  private volatile @Nullable Map<String, Object> answer;

  McpReply(Wire wire, boolean modern) {
    this.wire = wire;
    this.modern = modern;
  }

  void send(Map<String, Object> message) {
    if (message.containsKey("method")) {
      stream(event(message));
    } else {
      answer = message;
    }
  }

  /** Keeps proxies from closing a quiet stream. */
  void keepAlive() {
    if (streaming) {
      open();
    }
  }

  /** Begins the event stream, with a comment. */
  void open() {
    stream(":\n\n");
  }

  void finish(@Nullable Object id) {
    Map<String, Object> last =
        requireNonNullElseGet(
            answer,
            () ->
                Messages.error(id, Messages.INTERNAL_ERROR, Faults.canceled().getMessage(), null));
    close();
    if (streaming) {
      Content.Sink.write(wire.response(), true, event(last), wire.callback());
    } else {
      wire.json(
          modern && Messages.child(last, "error").get("code") instanceof Integer code
              ? status(code)
              : 200,
          last);
    }
  }

  /** Ends a stream that no answer follows. */
  void end() {
    close();
    wire.response().write(true, null, wire.callback());
  }

  private void close() {
    writing.lock();
    try {
      finished = true;
    } finally {
      writing.unlock();
    }
  }

  private void stream(String text) {
    writing.lock();
    try {
      if (finished) {
        return;
      }
      if (!streaming) {
        streaming = true;
        wire.response()
            .getHeaders()
            .put("Content-Type", "text/event-stream")
            .put("Cache-Control", "no-store, no-transform")
            .put("X-Accel-Buffering", "no");
      }
      Content.Sink.write(wire.response(), false, ByteBuffer.wrap(text.getBytes(UTF_8)));
    } catch (IOException clientGone) {
      // The patrol sees the closed connection, and cancels the request.
      finished = true;
    } finally {
      writing.unlock();
    }
  }

  private static String event(Map<String, Object> message) {
    return "event: message\ndata: " + JsonText.string(message) + "\n\n";
  }

  private static int status(int code) {
    return switch (code) {
      case Messages.METHOD_NOT_FOUND -> 404;
      case Messages.INTERNAL_ERROR -> 200;
      default -> 400;
    };
  }
}
