package dev.signalbox.host.transport;

import dev.signalbox.host.gate.Gate;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.internal.HttpConnection;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * Goes round the connections for what Jetty does not notice. It does not read a connection during a
 * request, so misses a client that hangs up; and each byte of a dripping header restarts its
 * timeout.
 */
final class Patrol implements Connection.Listener {
  static final Duration EVERY = Duration.ofMillis(200);

  private static final int ROUNDS_PER_BEAT = 75;

  /** A running request whose client is looked for on each round. */
  final class Watch implements AutoCloseable {
    private final Wire wire;
    private final Runnable gone;
    private final Runnable beat;
    private boolean closed;
    private boolean swallowed;
    private int rounds;

    private Watch(Wire wire, Runnable gone, Runnable beat) {
      this.wire = wire;
      this.gone = gone;
      this.beat = beat;
    }

    private synchronized void look() {
      // Most calls end before a second round, and are never touched.
      if (closed || ++rounds == 1) {
        return;
      }
      if (hungUp()) {
        gone.run();
      } else if (rounds % ROUNDS_PER_BEAT == 0) {
        Thread.startVirtualThread(beat);
      }
    }

    private boolean hungUp() {
      try {
        int read =
            wire.request()
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint()
                .fill(BufferUtil.allocate(256));
        swallowed |= read > 0;
        return read < 0;
      } catch (IOException e) {
        return true;
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      watches.remove(this);
      // Bytes of a pipelined request cannot be put back, so the connection ends with this answer.
      if (swallowed) {
        ((HttpConnection) wire.request().getConnectionMetaData().getConnection())
            .getGenerator()
            .setPersistent(false);
      }
    }
  }

  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private final Set<HttpConnection> connections = ConcurrentHashMap.newKeySet();
  private final Gate gate;
  private volatile @Nullable Long drainedAt;

  Patrol(Gate gate) {
    this.gate = gate;
  }

  /**
   * Runs {@code gone} if the client hangs up, and {@code beat} every 15 s, until the watch is
   * closed.
   */
  Watch watch(Wire wire, Runnable gone, Runnable beat) {
    Watch watch = new Watch(wire, gone, beat);
    watches.add(watch);
    return watch;
  }

  /**
   * After a second in which each may still bring one request, connections between requests are
   * closed.
   */
  void drain() {
    drainedAt = System.nanoTime() + Duration.ofSeconds(1).toNanos();
  }

  void round() {
    Long end = drainedAt;
    boolean ending = end != null && System.nanoTime() - end > 0;
    watches.forEach(Watch::look);
    Duration allowed = gate.settings().readTimeout();
    for (HttpConnection connection : connections) {
      HttpParser parser = connection.getParser();
      boolean due = isLate(connection, allowed) || (ending && parser.isStart());
      if ((due && isAwaited(connection)) || (ending && parser.isTerminated())) {
        connection.getEndPoint().close();
      }
    }
  }

  /** Bytes that have come, but wait for a busy server, are not the client's fault. */
  private static boolean isAwaited(HttpConnection connection) {
    Object transport = connection.getEndPoint().getTransport();
    Object channel = transport instanceof EndPoint underTls ? underTls.getTransport() : transport;
    try {
      return ((SocketChannel) channel).socket().getInputStream().available() == 0
          && connection.isFillInterested();
    } catch (IOException closed) {
      return true;
    }
  }

  private static boolean isLate(HttpConnection connection, Duration allowed) {
    if (connection.getMessagesIn() == 0) {
      // Its first request, which a TLS handshake may come before.
      return System.currentTimeMillis() - connection.getCreatedTimeStamp() > allowed.toMillis();
    }
    HttpParser parser = connection.getParser();
    return !parser.isStart()
        && parser.inHeaderState()
        && System.nanoTime() - parser.getBeginNanoTime() > allowed.toNanos();
  }

  @Override
  public void onOpened(Connection connection) {
    if (connection instanceof HttpConnection http) {
      connections.add(http);
    }
  }

  @Override
  public void onClosed(Connection connection) {
    if (connection instanceof HttpConnection http) {
      connections.remove(http);
    }
  }
}
