package dev.signalbox.host.transport;

import dev.signalbox.host.Host;
import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.gate.Gate;
import dev.signalbox.host.gate.Quotas;
import dev.signalbox.host.mcp.Protocol;
import dev.signalbox.host.monitor.AuditLog;
import dev.signalbox.host.monitor.Meters;
import dev.signalbox.host.settings.ApiSettings;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The HTTP server of {@code serve}. */
public final class HttpEndpoint {
  private final Host host;
  private final Gate gate;
  private final Server server;
  private final Listener listener;
  private final Router router;
  private final Protocol protocol;
  private final Patrol patrol;
  private final AuditLog audit;
  private final @Nullable Certificate certificate;
  private final ScheduledExecutorService chores =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("patrol").factory());
  private boolean toldToRestart;

  /** The audit lines go to the log. */
  public HttpEndpoint(InetSocketAddress address, Gate gate, Host host, PrintStream log) {
    this.host = host;
    this.gate = gate;
    ApiSettings.Tls tls = gate.settings().tls();
    certificate = tls == null ? null : new Certificate(tls);
    Dispatcher dispatcher = host.dispatcher();
    audit = new AuditLog(log);
    Ledger ledger =
        new Ledger(
            dispatcher, new Quotas(gate::settings, System::nanoTime), new Meters(host), audit);
    protocol = Protocol.live(dispatcher, ledger);
    patrol = new Patrol(gate);
    Bodies bodies = new Bodies(dispatcher, gate);
    router =
        new Router(
            gate,
            ledger,
            new McpRoute(protocol, dispatcher, bodies, patrol),
            new PluginRoutes(ledger, bodies, patrol));

    QueuedThreadPool threads = new QueuedThreadPool(32, 4);
    threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server = new Server(threads);
    listener = new Listener(server, address, certificate, patrol);
    server.setHandler(router);
    server.setErrorHandler(
        (request, response, callback) -> {
          new Wire(request, response, callback).refuse(response.getStatus());
          return true;
        });
  }

  /** Starts listening, and gives the port. */
  public int start() throws Exception {
    server.start();
    repeat(Patrol.EVERY, patrol::round);
    repeat(Duration.ofSeconds(1), this::followCertificate);
    return listener.port();
  }

  public String scheme() {
    return certificate == null ? "http" : "https";
  }

  /** Tells the clients that listen to list the tools again. */
  public void catalogChanged() {
    protocol.catalogChanged();
  }

  /**
   * Refuses new connections and waits for running calls. A request on a connection that is already
   * open is still answered, and that answer closes the connection.
   */
  public void stop() throws Exception {
    try (audit) {
      router.drain();
      Thread.sleep(gate.settings().drainDelay());
      listener.close();
      patrol.drain();
      protocol.endSubscriptions();
      server.setStopTimeout(longestCall().plusSeconds(3).toMillis());
      server.stop();
    }
  }

  private Duration longestCall() {
    Deployment deployment = host.deployment();
    return deployment.sources().all().stream()
        .flatMap(source -> Stream.ofNullable(source.settings().timeout()))
        .reduce(deployment.settings().limits().callTimeout(), (a, b) -> a.compareTo(b) > 0 ? a : b);
  }

  private void followCertificate() {
    ApiSettings.Tls tls = gate.settings().tls();
    if (certificate != null && tls != null) {
      certificate.follow(tls);
    }
    boolean differs = (certificate == null) != (tls == null);
    if (differs && !toldToRestart) {
      LoggerFactory.getLogger("signalbox")
          .warn("Still serving {}: turning api.tls on or off takes a restart.", scheme());
    }
    toldToRestart = differs;
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // It runs for as long as the process, and logs its own faults.
  private void repeat(Duration every, Runnable chore) {
    chores.scheduleWithFixedDelay(
        () -> {
          try {
            chore.run();
          } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger("signalbox")
                .error("A periodic check of the endpoint failed", e);
          }
        },
        every.toMillis(),
        every.toMillis(),
        TimeUnit.MILLISECONDS);
  }
}
