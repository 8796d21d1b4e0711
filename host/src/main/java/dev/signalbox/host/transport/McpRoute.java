package dev.signalbox.host.transport;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.mcp.Exchange;
import dev.signalbox.host.mcp.Incoming;
import dev.signalbox.host.mcp.Messages;
import dev.signalbox.host.mcp.Mirrors;
import dev.signalbox.host.mcp.Peer;
import dev.signalbox.host.mcp.Protocol;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** {@code /mcp}: streamable HTTP in both eras, with no state between requests. */
record McpRoute(Protocol protocol, Dispatcher dispatcher, Bodies bodies, Patrol patrol) {
  private static final String SESSION = "Mcp-Session-Id";

  void serve(Wire wire, Caller caller) {
    String method = wire.request().getMethod();
    if (method.equals("GET")
        && lower(wire, "Accept").contains("text/event-stream")
        && Mirrors.isFirstEra(wire.header(Mirrors.VERSION))) {
      McpReply reply = new McpReply(wire, false);
      run(protocol.listen(new Peer(caller, null, false, reply::send), reply::open), wire, reply);
      reply.end();
    } else if (!method.equals("POST")) {
      wire.refuseMethod("POST");
    } else if (!lower(wire, "Content-Type").startsWith("application/json")) {
      wire.json(415, invalid("Content-Type must be application/json."));
    } else {
      try (Bodies.Body body = bodies.read(wire.request())) {
        switch (Incoming.parse(
            body.bytes(), JsonText.of(dispatcher.deployment().settings().limits().jsonDepth()))) {
          case Incoming.Invalid invalid -> wire.json(400, invalid.error());
          case Incoming.Message message -> answer(wire, caller, message);
        }
      } catch (Bodies.Refused refused) {
        bodies.refuse(wire, refused, invalid(String.valueOf(refused.getMessage())));
      }
    }
  }

  private void answer(Wire wire, Caller caller, Incoming.Message message) {
    boolean modern = Mirrors.isModern(message, wire.header(Mirrors.VERSION));
    Optional<Map<String, Object>> mismatch =
        modern && message.id() != null
            ? Mirrors.mismatch(message, wire.request().getHeaders()::getValuesList)
            : Optional.empty();
    if (mismatch.isPresent()) {
      wire.json(400, mismatch.get());
      return;
    }
    if (!modern && message.method().equals("initialize")) {
      // Never stored or required: it only keeps one client from canceling another's request id.
      wire.response().getHeaders().put(SESSION, UUID.randomUUID().toString());
    }
    McpReply reply = new McpReply(wire, modern);
    Optional<Exchange> exchange =
        protocol.accept(message, new Peer(caller, wire.header(SESSION), modern, reply::send));
    if (exchange.isEmpty()) {
      wire.send(202, new byte[0]);
      return;
    }
    run(exchange.get(), wire, reply);
    reply.finish(message.id());
  }

  private void run(Exchange exchange, Wire wire, McpReply reply) {
    try (Patrol.Watch _ = patrol.watch(wire, exchange::cancel, reply::keepAlive)) {
      exchange.run();
    }
  }

  private static String lower(Wire wire, String header) {
    return requireNonNullElse(wire.header(header), "").toLowerCase(Locale.ROOT);
  }

  private static Map<String, Object> invalid(String why) {
    return Messages.error(null, Messages.INVALID_REQUEST, why, null);
  }
}
