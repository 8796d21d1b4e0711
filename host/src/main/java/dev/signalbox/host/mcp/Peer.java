package dev.signalbox.host.mcp;

import dev.signalbox.host.gate.Caller;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client, as one transport sees it.
 *
 * @param session tells this client's request ids from another's; null if nothing does
 * @param modern whether the transport's own headers said 2026
 * @param out takes each message for the client
 */
public record Peer(
    Caller caller, @Nullable String session, boolean modern, Consumer<Map<String, Object>> out) {}
