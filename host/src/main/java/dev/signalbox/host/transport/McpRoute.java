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
import dev.signalbox.host.settings.Limits;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** {@code /mcp}: streamable HTTP in both eras, with no state between requests. */
final class McpRoute {
  private static final String SESSION = "Mcp-Session-Id";

  private final Protocol protocol;
  private final Dispatcher dispatcher;

  McpRoute(Protocol protocol, Dispatcher dispatcher) {
    this.protocol = protocol;
    this.dispatcher = dispatcher;
  }

  void serve(Wire wire, Caller caller) throws IOException {
    if (!wire.request().getMethod().equals("POST")) {
      wire.response().getHeaders().put("Allow", "POST");
      wire.refuse(405);
      return;
    }
    if (!requireNonNullElse(wire.header("Content-Type"), "")
        .toLowerCase(Locale.ROOT)
        .startsWith("application/json")) {
      wire.json(
          415,
          Messages.error(
              null, Messages.INVALID_REQUEST, "Content-Type must be application/json.", null));
      return;
    }
    Limits limits = dispatcher.deployment().settings().limits();
    byte[] body = wire.body(limits.requestBytes());
    if (body == null) {
      wire.json(413, Messages.tooLarge(limits.requestBytes()));
      return;
    }
    switch (Incoming.parse(body, JsonText.of(limits.jsonDepth()))) {
      case Incoming.Invalid invalid -> wire.json(400, invalid.error());
      case Incoming.Message message -> answer(wire, caller, message);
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
    Watch watch = new Watch(wire, exchange.get()::cancel, reply::keepAlive);
    try {
      exchange.get().run();
    } finally {
      watch.stop();
    }
    reply.finish(message.id());
  }
}
