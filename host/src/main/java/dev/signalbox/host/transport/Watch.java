package dev.signalbox.host.transport;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Notices a client that hangs up while its request runs. Jetty does not read an HTTP/1.1 connection
 * during a request, so a slow request's connection is polled here.
 */
final class Watch {
  private static final long EVERY_MILLIS = 250;
  private static final int POLLS_PER_BEAT = 60;

  private final Wire wire;
  private final Runnable gone;
  private final Runnable beat;
  private Scheduler.@Nullable Task next;
  private boolean stopped;
  private boolean swallowed;
  private int polls;

  Watch(Wire wire, Runnable gone, Runnable beat) {
    this.wire = wire;
    this.gone = gone;
    this.beat = beat;
    // The call's own deadline bounds it, however long the connection has been quiet.
    wire.request().addIdleTimeoutListener(_ -> false);
    schedule();
  }

  synchronized void stop() {
    stopped = true;
    if (next != null) {
      next.cancel();
    }
    if (swallowed && !wire.response().isCommitted()) {
      wire.response().getHeaders().put("Connection", "close");
    }
  }

  private synchronized void schedule() {
    next =
        wire.request()
            .getComponents()
            .getScheduler()
            .schedule(this::poll, EVERY_MILLIS, TimeUnit.MILLISECONDS);
  }

  private synchronized void poll() {
    if (stopped) {
      return;
    }
    if (hungUp()) {
      gone.run();
      return;
    }
    if (++polls % POLLS_PER_BEAT == 0) {
      Thread.startVirtualThread(beat);
    }
    schedule();
  }

  private boolean hungUp() {
    EndPoint socket = wire.request().getConnectionMetaData().getConnection().getEndPoint();
    try {
      int read = socket.fill(BufferUtil.allocate(256));
      // Bytes of a pipelined request cannot be put back, so the connection ends with this answer.
      swallowed |= read > 0;
      return read < 0;
    } catch (IOException e) {
      return true;
    }
  }
}
