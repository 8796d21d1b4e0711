package dev.signalbox.host.transport;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.gate.Gate;
import dev.signalbox.host.monitor.Meters;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Sends each request through the gate to its route. Without a token, every closed path looks alike.
 */
final class Router extends Handler.Abstract {
  private final Gate gate;
  private final Ledger ledger;
  private final McpRoute mcp;
  private final PluginRoutes routes;
  private volatile boolean draining;

  Router(Gate gate, Ledger ledger, McpRoute mcp, PluginRoutes routes) {
    this.gate = gate;
    this.ledger = ledger;
    this.mcp = mcp;
    this.routes = routes;
  }

  /** From now on {@code /readyz} fails. */
  void drain() {
    draining = true;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    // A call's own deadline bounds it, however long its connection has been quiet.
    request.addIdleTimeoutListener(_ -> false);
    Wire wire = new Wire(request, response, callback);
    String path = wire.path();
    // Probes address the process by whatever name they have for it, so these two take any Host.
    if (path.equals("/healthz")) {
      wire.json(200, Map.of("status", "ok"));
    } else if (path.equals("/readyz")) {
      wire.json(draining ? 503 : 200, Map.of("status", draining ? "stopping" : "ready"));
    } else if (!gate.accepts(Request.getServerName(request), wire.header("Origin"), wire.local())) {
      wire.json(
          403,
          Map.of(
              "error",
              "This Host or Origin is not accepted. The operator can add it to api.hosts."));
    } else if (path.equals("/mcp")) {
      serveMcp(wire);
    } else if (path.equals("/metrics") || path.equals("/api/plugins") || !routes.serveOpen(wire)) {
      serveClosed(wire, path);
    }
    return true;
  }

  private void serveMcp(Wire wire) {
    Optional<Caller> caller =
        wire.header("Authorization") == null
            ? gate.stranger(wire.remote(), wire.request().getHeaders().getFieldNamesCollection())
            : holder(wire);
    ledger.meters().request(caller.isPresent());
    caller.ifPresentOrElse(admitted -> mcp.serve(wire, admitted), () -> challenge(wire));
  }

  private void serveClosed(Wire wire, String path) throws IOException {
    Caller caller = holder(wire).orElse(null);
    if (caller == null) {
      challenge(wire);
    } else if (!path.equals("/metrics") && !path.equals("/api/plugins")) {
      routes.serve(wire, caller);
    } else if (!wire.method().equals("GET")) {
      wire.refuseMethod("GET, HEAD");
    } else if (path.equals("/api/plugins")) {
      wire.json(200, Inventory.of(ledger.dispatcher(), caller));
    } else if (caller.seesAll()) {
      wire.send(200, Meters.CONTENT_TYPE, ledger.meters().scrape());
    } else {
      wire.refuse(403);
    }
  }

  private Optional<Caller> holder(Wire wire) {
    return gate.holder(requireNonNullElse(wire.header("Authorization"), ""));
  }

  private static void challenge(Wire wire) {
    wire.response().getHeaders().put("WWW-Authenticate", "Bearer");
    wire.refuse(401);
  }
}
