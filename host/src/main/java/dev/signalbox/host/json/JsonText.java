package dev.signalbox.host.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * Reads and writes JSON trees. Reading throws a {@link JacksonException} for text that is not JSON.
 */
public final class JsonText {
  private static final Map<Integer, JsonText> BY_DEPTH = new ConcurrentHashMap<>();

  public static final JsonText DEFAULT = of(64);

  private final JsonFactory factory;

  private JsonText(int depth) {
    factory =
        JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(depth).build())
            .recyclerPool(JsonRecyclerPools.newBoundedPool(64))
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();
  }

  /** A reader that refuses deeper nesting than this. */
  public static JsonText of(int depth) {
    return BY_DEPTH.computeIfAbsent(depth, JsonText::new);
  }

  public JsonParser parser(InputStream in) {
    return factory.createParser(ObjectReadContext.empty(), in);
  }

  public @Nullable Object read(String text) {
    return whole(factory.createParser(ObjectReadContext.empty(), text));
  }

  public @Nullable Object read(byte[] bytes) {
    return whole(factory.createParser(ObjectReadContext.empty(), bytes));
  }

  private static @Nullable Object whole(JsonParser parser) {
    try (parser) {
      parser.nextToken();
      Object value = tree(parser);
      if (parser.nextToken() != null) {
        throw new StreamReadException(parser, "More text follows the JSON value");
      }
      return value;
    }
  }

  /** The value that starts at the parser's current token. */
  public static @Nullable Object tree(JsonParser parser) {
    return switch (parser.currentToken()) {
      case null -> throw new StreamReadException(parser, "There is no JSON value");
      case START_OBJECT -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          parser.nextToken();
          map.put(key, tree(parser));
        }
        yield map;
      }
      case START_ARRAY -> {
        List<@Nullable Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          list.add(tree(parser));
        }
        yield list;
      }
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  public static byte[] bytes(@Nullable Object tree) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    try (JsonGenerator out = DEFAULT.factory.createGenerator(ObjectWriteContext.empty(), bytes)) {
      write(tree, out);
    }
    return bytes.toByteArray();
  }

  public static String string(@Nullable Object tree) {
    return new String(bytes(tree), UTF_8);
  }

  /** An object of alternating keys and values, in order, without those whose value is null. */
  public static Map<String, Object> object(@Nullable Object... pairs) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      if (value != null) {
        map.put(String.valueOf(pairs[i]), value);
      }
    }
    return map;
  }

  private static void write(@Nullable Object tree, JsonGenerator out) {
    switch (tree) {
      case null -> out.writeNull();
      case String text -> out.writeString(text);
      case Map<?, ?> map -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.writeName(String.valueOf(entry.getKey()));
          write(entry.getValue(), out);
        }
        out.writeEndObject();
      }
      case List<?> list -> {
        out.writeStartArray();
        for (Object element : list) {
          write(element, out);
        }
        out.writeEndArray();
      }
      case Boolean flag -> out.writeBoolean(flag);
      case Double number -> out.writeNumber(number);
      case Number number -> out.writeNumber(number.toString());
      default -> throw new IllegalArgumentException("Not JSON: " + tree.getClass().getName());
    }
  }
}
