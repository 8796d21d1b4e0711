package dev.signalbox.host.mcp;

import static dev.signalbox.host.json.JsonText.object;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON-RPC messages, as trees. */
public final class Messages {
  public static final int PARSE_ERROR = -32_700;
  public static final int INVALID_REQUEST = -32_600;
  public static final int METHOD_NOT_FOUND = -32_601;
  public static final int INVALID_PARAMS = -32_602;
  public static final int INTERNAL_ERROR = -32_603;
  public static final int HEADER_MISMATCH = -32_020;
  public static final int UNSUPPORTED_VERSION = -32_022;

  /** The revisions that begin with {@code initialize}, newest first. */
  public static final List<String> FIRST_ERA =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  static final String MODERN = "2026-07-28";
  static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";

  private Messages() {}

  static Map<String, Object> result(Object id, Object result) {
    return object("jsonrpc", "2.0", "id", id, "result", result);
  }

  static Map<String, Object> notification(String method, @Nullable Object params) {
    return object("jsonrpc", "2.0", "method", method, "params", params);
  }

  @SuppressWarnings("NullAway") // JSON-RPC wants "id": null where the request's id is not known.
  public static Map<String, Object> error(
      @Nullable Object id, int code, String message, @Nullable Object data) {
    Map<String, Object> error =
        object("jsonrpc", "2.0", "error", object("code", code, "message", message, "data", data));
    error.put("id", id);
    return error;
  }

  public static Map<String, Object> tooLarge(int limit) {
    return error(
        null,
        INVALID_REQUEST,
        "[too_large] The request is over the limit of " + limit + " bytes. Send less.",
        null);
  }

  /** The object under a key; an empty one if there is none. */
  public static Map<?, ?> child(Map<?, ?> parent, String key) {
    return parent.get(key) instanceof Map<?, ?> map ? map : Map.of();
  }
}
