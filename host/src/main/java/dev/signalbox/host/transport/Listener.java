package dev.signalbox.host.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.jspecify.annotations.Nullable;

/** The listening socket, which can close without dropping a connection that it has let in. */
final class Listener {
  private static final int MOST_CONNECTIONS = 10_000;
  // Longer than proxies keep a quiet connection, so that they are the ones to close it.
  private static final Duration IDLE = Duration.ofMinutes(2);

  private final ServerConnector connector;
  private final NetworkConnectionLimit limit;

  Listener(
      Server server, InetSocketAddress address, @Nullable Certificate certificate, Patrol patrol) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // The cache ignores case, so it would let a connection's earlier token stand in for a later
    // one.
    http.setHeaderCacheSize(0);
    if (certificate != null) {
      // The gate checks Host; probes come by address, which no certificate names.
      http.addCustomizer(new SecureRequestCustomizer(false));
    }
    connector =
        new ServerConnector(
            server,
            0,
            1,
            AbstractConnectionFactory.getFactories(
                certificate == null ? null : certificate.factory(),
                new HttpConnectionFactory(http)));
    connector.setHost(address.getHostString());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(4096);
    connector.setIdleTimeout(IDLE.toMillis());
    // Jetty's short timeout at a stop can fail an answer that is being written; the patrol's
    // cannot.
    connector.setShutdownIdleTimeout(IDLE.toMillis());
    connector.addEventListener(patrol);
    server.addConnector(connector);
    limit = new NetworkConnectionLimit(MOST_CONNECTIONS, connector);
    limit.setEndPointIdleTimeout(2000);
    server.addBean(limit);
  }

  int port() {
    return connector.getLocalPort();
  }

  /**
   * Refuses new connections. Those in the kernel's queue are taken first: closing would reset them,
   * and a proxy does not send a request twice.
   */
  void close() throws IOException {
    try (ServerSocketChannel socket = (ServerSocketChannel) connector.getTransport()) {
      connector.setAccepting(false);
      await(() -> !socket.isRegistered());
      for (SocketChannel queued = socket.accept(); queued != null; queued = socket.accept()) {
        connector.getSelectorManager().accept(queued.configureBlocking(false));
      }
    }
    await(() -> limit.getPendingNetworkConnectionCount() == 0);
  }

  private static void await(BooleanSupplier condition) {
    for (int i = 0; i < 2000 && !condition.getAsBoolean(); i++) {
      LockSupport.parkNanos(1_000_000);
    }
  }
}
