package dev.signalbox.host.transport;

import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.gate.Gate;
import dev.signalbox.host.mcp.Protocol;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP server of {@code serve}. */
public final class HttpEndpoint {
  private final Server server;
  private final ServerConnector connector;
  private final Protocol protocol;

  public HttpEndpoint(InetSocketAddress address, Gate gate, Dispatcher dispatcher) {
    protocol = new Protocol(() -> dispatcher);
    QueuedThreadPool threads = new QueuedThreadPool(32, 4);
    threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server = new Server(threads);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.setHost(address.getHostString());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(1024);
    server.addConnector(connector);
    server.setHandler(
        new GracefulHandler(
            new Router(gate, new McpRoute(protocol, dispatcher), new PluginRoutes(dispatcher))));
    server.setErrorHandler(
        (request, response, callback) -> {
          new Wire(request, response, callback).refuse(response.getStatus());
          return true;
        });
    server.setStopTimeout(
        dispatcher.deployment().settings().limits().callTimeout().plusSeconds(2).toMillis());
  }

  /** Starts listening, and gives the port. */
  public int start() throws Exception {
    server.start();
    return connector.getLocalPort();
  }

  /** Stops taking requests, and waits for those that are running. */
  public void stop() throws Exception {
    protocol.endSubscriptions();
    server.stop();
  }
}
