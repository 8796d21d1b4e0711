package dev.signalbox.host.mcp;

import dev.signalbox.host.json.JsonText;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP headers in which 2026 repeats a request's version, method and name, for proxies to route
 * on.
 */
public final class Mirrors {
  public static final String VERSION = "MCP-Protocol-Version";

  private Mirrors() {}

  /** Whether the request is to be held to 2026, as one that names an unknown version also is. */
  public static boolean isModern(Incoming.Message message, @Nullable String version) {
    return message.version() != null
        || (!isFirstEra(version) && !message.method().equals("initialize"));
  }

  /** Whether the version header, which the oldest clients leave out, is one of the first era. */
  public static boolean isFirstEra(@Nullable String version) {
    return version == null || Messages.FIRST_ERA.contains(version);
  }

  /** The error for a request of 2026 whose headers disagree with its body. */
  public static Optional<Map<String, Object>> mismatch(
      Incoming.Message message, Function<String, List<String>> headers) {
    List<String> versions = headers.apply(VERSION);
    if (message.version() == null && !versions.contains(Messages.MODERN)) {
      List<String> supported =
          Stream.concat(Stream.of(Messages.MODERN), Messages.FIRST_ERA.stream()).toList();
      return Optional.of(
          Messages.error(
              message.id(),
              Messages.UNSUPPORTED_VERSION,
              "Unsupported protocol version",
              JsonText.object("supported", supported, "requested", String.join(",", versions))));
    }
    boolean named = message.method().equals("tools/call") || message.method().equals("prompts/get");
    return JsonText.object(
            "Mcp-Method",
            message.method(),
            VERSION,
            message.version(),
            "Mcp-Name",
            named ? message.params().get("name") : null)
        .entrySet()
        .stream()
        .filter(
            expected ->
                !agrees(expected.getKey(), headers.apply(expected.getKey()), expected.getValue()))
        .findFirst()
        .map(
            wrong ->
                Messages.error(
                    message.id(),
                    Messages.HEADER_MISMATCH,
                    "The header " + wrong.getKey() + " is missing, repeated or unlike the body.",
                    null));
  }

  private static boolean agrees(String header, List<String> values, Object expected) {
    return values.size() == 1
        && expected.equals(
            header.equals("Mcp-Name")
                ? McpHeaderDecoder.decodeValue(values.getFirst())
                : values.getFirst());
  }
}
