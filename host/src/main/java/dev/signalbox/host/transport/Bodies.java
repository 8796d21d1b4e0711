package dev.signalbox.host.transport;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.gate.Gate;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Callback;

/**
 * Reads request bodies within their size, their time, and a share of the heap that all of them
 * divide.
 */
final class Bodies {
  // Bodies this small take nothing from the share, so that large ones cannot crowd ordinary calls
  // out.
  private static final int SMALL = 2048;
  // What a byte costs as bytes, as text and in the copies between; and what a JSON value does once
  // parsed.
  private static final int PER_BYTE = 5;
  private static final int PER_VALUE = 80;

  /** A body that was not taken, with the HTTP status that says why. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1L;

    final int status;

    Refused(int status, Failure.Kind kind, String what, String advice) {
      super(new Failure(kind, what, advice).getMessage(), null, false, false);
      this.status = status;
    }
  }

  /** A body, which holds its part of the share until it is closed. */
  final class Body implements AutoCloseable {
    private byte[] bytes = new byte[0];
    private int size;
    private long cost;
    private long held;

    byte[] bytes() {
      return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    private void add(ByteBuffer more, int limit) throws Refused {
      int end = size + more.remaining();
      if (end > limit) {
        throw overLimit(limit);
      }
      if (end > bytes.length) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(end, 2L * size)));
      }
      more.get(bytes, size, end - size);
      for (; size < end; size++) {
        byte b = bytes[size];
        cost += b == ',' || b == '{' || b == '[' ? PER_VALUE : PER_BYTE;
      }
      if (size > SMALL) {
        hold();
      }
    }

    private void hold() throws Refused {
      if (cost > share) {
        throw new Refused(
            413,
            Failure.Kind.TOO_LARGE,
            "The request holds more than this server has memory for",
            "Send less.");
      }
      long all = taken.addAndGet(cost - held);
      held = cost;
      if (all > share) {
        throw new Refused(
            429,
            Failure.Kind.BUSY,
            "Too many large requests are running",
            "Try again in a moment.");
      }
    }

    @Override
    public void close() {
      if (held > 0) {
        taken.addAndGet(-held);
        held = 0;
      }
    }
  }

  private final long share = Runtime.getRuntime().maxMemory() / 4;
  private final AtomicLong taken = new AtomicLong();
  private final Dispatcher dispatcher;
  private final Gate gate;

  Bodies(Dispatcher dispatcher, Gate gate) {
    this.dispatcher = dispatcher;
    this.gate = gate;
  }

  Body read(Request request) throws Refused {
    int limit = dispatcher.deployment().settings().limits().requestBytes();
    if (request.getLength() > limit) {
      throw overLimit(limit);
    }
    Body body = new Body();
    try {
      for (boolean last = false; !last; ) {
        Content.Chunk chunk = next(request);
        try {
          body.add(chunk.getByteBuffer(), limit);
          last = chunk.isLast();
        } finally {
          chunk.release();
        }
      }
      return body;
    } catch (Refused | RuntimeException | Error e) {
      body.close();
      throw e;
    }
  }

  /**
   * Answers at once, then discards what is still coming until its time is up. Many clients send all
   * before they read, and would otherwise see a broken pipe in place of the reason.
   */
  void refuse(Wire wire, Refused refused, Object answer) {
    Request request = wire.request();
    boolean coming =
        (refused.status == 413 || refused.status == 429)
            && (wire.header("Expect") == null || Request.getContentBytesRead(request) > 0);
    Callback then =
        coming
            ? Callback.from(
                () -> Thread.startVirtualThread(() -> discard(wire)), wire.callback()::failed)
            : wire.callback();
    wire.response().getHeaders().put("Connection", "close");
    new Wire(request, wire.response(), then).json(refused.status, answer);
  }

  private void discard(Wire wire) {
    try {
      for (boolean last = false; !last && timeLeft(wire.request()) > 0; ) {
        Content.Chunk chunk = next(wire.request());
        last = chunk.isLast();
        chunk.release();
      }
      wire.callback().succeeded();
    } catch (Refused | RuntimeException gone) {
      wire.callback().failed(new EofException(gone));
    }
  }

  private long timeLeft(Request request) {
    return request.getHeadersNanoTime()
        + gate.settings().readTimeout().toNanos()
        - System.nanoTime();
  }

  private Content.Chunk next(Request request) throws Refused {
    Content.Chunk chunk = request.read();
    while (chunk == null) {
      if (!arrives(request, timeLeft(request))) {
        throw new Refused(
            408,
            Failure.Kind.TIMEOUT,
            "The request did not arrive within " + Durations.format(gate.settings().readTimeout()),
            "Send it again.");
      }
      chunk = request.read();
    }
    if (Content.Chunk.isFailure(chunk)) {
      throw new Refused(
          400,
          Failure.Kind.INVALID_ARGUMENT,
          "The request's body was cut off or badly framed",
          "Send it again.");
    }
    return chunk;
  }

  private static boolean arrives(Request request, long nanos) {
    CountDownLatch more = new CountDownLatch(1);
    request.demand(more::countDown);
    try {
      return nanos > 0 && more.await(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static Refused overLimit(int limit) {
    return new Refused(
        413,
        Failure.Kind.TOO_LARGE,
        "The request is over the limit of " + limit + " bytes",
        "Send less.");
  }
}
