package dev.signalbox.host.mcp;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.McpSchema;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The SDK's mapper, built only when a conversion needs it. Tool results are trees already, and the
 * data binder would add a tenth of a second to every start.
 */
final class SdkMapper implements McpJsonMapper {
  private static final class Full {
    static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(new JsonMapper());
  }

  /** A result whose JSON is at hand. */
  record Tree(Map<String, Object> json) implements McpSchema.Result {
    @Override
    public String resultType() {
      return "complete";
    }

    @Override
    public Map<String, Object> meta() {
      return Map.of();
    }
  }

  @Nullable Object tree(@Nullable Object value) {
    return value == null ? null : Full.MAPPER.convertValue(value, Object.class);
  }

  @Override
  public <T> T convertValue(Object value, Class<T> type) {
    // Nothing here depends on what a client is or can do, so only the form of these two is checked.
    if (type.equals(McpSchema.ClientCapabilities.class)
        && (value instanceof Map || type.isInstance(value))) {
      return type.cast(McpSchema.ClientCapabilities.NONE);
    }
    if (type.equals(McpSchema.Implementation.class)
        && value instanceof Map<?, ?> client
        && client.get("name") instanceof String name
        && client.get("version") instanceof String version) {
      return type.cast(McpSchema.Implementation.builder(name, version).build());
    }
    return Full.MAPPER.convertValue(value, type);
  }

  @Override
  @SuppressWarnings("unchecked") // The SDK converts a result only to a map.
  public <T> T convertValue(Object value, TypeRef<T> type) {
    return value instanceof Tree(Map<String, Object> json)
        ? (T) json
        : Full.MAPPER.convertValue(value, type);
  }

  @Override
  public <T> T readValue(String text, Class<T> type) throws IOException {
    return Full.MAPPER.readValue(text, type);
  }

  @Override
  public <T> T readValue(byte[] text, Class<T> type) throws IOException {
    return Full.MAPPER.readValue(text, type);
  }

  @Override
  public <T> T readValue(String text, TypeRef<T> type) throws IOException {
    return Full.MAPPER.readValue(text, type);
  }

  @Override
  public <T> T readValue(byte[] text, TypeRef<T> type) throws IOException {
    return Full.MAPPER.readValue(text, type);
  }

  @Override
  public String writeValueAsString(Object value) throws IOException {
    return Full.MAPPER.writeValueAsString(value);
  }

  @Override
  public byte[] writeValueAsBytes(Object value) throws IOException {
    return Full.MAPPER.writeValueAsBytes(value);
  }
}
