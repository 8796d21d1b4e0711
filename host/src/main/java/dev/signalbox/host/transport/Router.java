package dev.signalbox.host.transport;

import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.gate.Gate;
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
  private final McpRoute mcp;
  private final PluginRoutes routes;

  Router(Gate gate, McpRoute mcp, PluginRoutes routes) {
    this.gate = gate;
    this.mcp = mcp;
    this.routes = routes;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    Wire wire = new Wire(request, response, callback);
    // Probes address the process by whatever IP it has, so this one takes any Host.
    if (wire.path().equals("/healthz")) {
      wire.json(200, Map.of("status", "ok"));
    } else if (!gate.accepts(Request.getServerName(request), wire.header("Origin"))) {
      wire.json(
          403,
          Map.of(
              "error",
              "This Host or Origin is not accepted. The operator can add it to api.hosts."));
    } else if (wire.path().equals("/mcp") || !routes.serveOpen(wire)) {
      admit(wire);
    }
    return true;
  }

  private void admit(Wire wire) throws IOException {
    Optional<Caller> caller = gate.caller(wire.header("Authorization"));
    if (caller.isEmpty()) {
      wire.response().getHeaders().put("WWW-Authenticate", "Bearer");
      wire.refuse(401);
    } else if (wire.path().equals("/mcp")) {
      mcp.serve(wire, caller.get());
    } else {
      routes.serve(wire, caller.get());
    }
  }
}
