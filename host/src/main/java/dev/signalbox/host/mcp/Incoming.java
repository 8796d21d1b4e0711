package dev.signalbox.host.mcp;

import dev.signalbox.host.json.JsonText;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

/** One message from a client, as far as it can be understood. */
public sealed interface Incoming {
  /** A request, or with no id a notification. */
  record Message(@Nullable Object id, String method, Map<?, ?> params) implements Incoming {
    /** The protocol version that a request of 2026 carries. */
    public @Nullable String version() {
      return Messages.child(params, "_meta").get(Messages.VERSION_KEY) instanceof String version
          ? version
          : null;
    }
  }

  /** Text that is no message, and the error that answers it. */
  record Invalid(Map<String, Object> error) implements Incoming {}

  static Incoming parse(byte[] text, JsonText json) {
    Object tree;
    try {
      tree = json.read(text);
    } catch (StreamConstraintsException e) {
      return invalid(
          null,
          Messages.INVALID_REQUEST,
          "[too_large] The request is nested too deeply or holds too long a value. Send less.");
    } catch (JacksonException e) {
      return invalid(null, Messages.PARSE_ERROR, "Parse error: the message is not JSON.");
    }
    if (!(tree instanceof Map<?, ?> message)) {
      return invalid(
          null,
          Messages.INVALID_REQUEST,
          "A message is one JSON object; batches are not supported.");
    }
    Object id =
        message.get("id") instanceof String
                || message.get("id") instanceof Integer
                || message.get("id") instanceof Long
            ? message.get("id")
            : null;
    if (!message.containsKey("method")
        && (message.containsKey("result") || message.containsKey("error"))) {
      // This server asks nothing of clients, so a response is passed over like an unknown
      // notification.
      return new Message(null, "", Map.of());
    }
    if (!"2.0".equals(message.get("jsonrpc"))
        || !(message.get("method") instanceof String method)
        || (id == null && message.containsKey("id"))) {
      return invalid(
          id,
          Messages.INVALID_REQUEST,
          "A request needs \"jsonrpc\": \"2.0\", a method, and a string or an integer as its id.");
    }
    if (id != null && message.get("params") != null && !(message.get("params") instanceof Map)) {
      return invalid(id, Messages.INVALID_PARAMS, "params must be an object.");
    }
    return new Message(id, method, Messages.child(message, "params"));
  }

  private static Invalid invalid(@Nullable Object id, int code, String message) {
    return new Invalid(Messages.error(id, code, message, null));
  }
}
