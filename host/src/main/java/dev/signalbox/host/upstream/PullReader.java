package dev.signalbox.host.upstream;

import dev.signalbox.api.Failure;
import dev.signalbox.api.JsonReader;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.json.JsonText;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.NumberInput;

/** The pull reader, on Jackson's parser, with one token of look-ahead. */
final class PullReader implements JsonReader, AutoCloseable {
  private final JsonParser parser;
  private final Diagnosis diagnosis;
  private final Metered body;
  private final int mostHeld;
  private @Nullable JsonToken ahead;

  PullReader(JsonParser parser, Diagnosis diagnosis, Metered body, int mostHeld) {
    this.parser = parser;
    this.diagnosis = diagnosis;
    this.body = body;
    this.mostHeld = mostHeld;
  }

  @Override
  public Kind peek() {
    return switch (look()) {
      case START_OBJECT -> Kind.OBJECT;
      case START_ARRAY -> Kind.ARRAY;
      case VALUE_STRING -> Kind.STRING;
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Kind.NUMBER;
      case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
      case VALUE_NULL -> Kind.NULL;
      default -> throw expected("a value");
    };
  }

  @Override
  public void beginObject() {
    if (take() != JsonToken.START_OBJECT) {
      throw expected("an object");
    }
  }

  @Override
  public @Nullable String nextKey() {
    return switch (take()) {
      case PROPERTY_NAME -> parser.currentName();
      case END_OBJECT -> null;
      default -> throw expected("a key");
    };
  }

  @Override
  public void beginArray() {
    if (take() != JsonToken.START_ARRAY) {
      throw expected("an array");
    }
  }

  @Override
  public boolean hasNext() {
    if (look() != JsonToken.END_ARRAY) {
      return true;
    }
    ahead = null;
    return false;
  }

  @Override
  public String string() {
    JsonToken token = take();
    if (!token.isScalarValue() || token == JsonToken.VALUE_NULL) {
      throw expected("a string");
    }
    return parser.getString();
  }

  @Override
  public double number() {
    JsonToken token = take();
    if (token.isNumeric()) {
      return parser.getDoubleValue();
    }
    if (token != JsonToken.VALUE_STRING) {
      throw expected("a number");
    }
    char[] text = parser.getStringCharacters();
    int offset = parser.getStringOffset();
    int length = parser.getStringLength();
    try {
      return length > 0 && text[offset + length - 1] == 'f'
          ? Double.parseDouble(parser.getString().replace("Inf", "Infinity"))
          : NumberInput.parseDouble(text, offset, length, true);
    } catch (NumberFormatException e) {
      throw expected("a number");
    }
  }

  @Override
  public <T> T read(Class<T> type) {
    if (peek() == Kind.STRING && type.equals(String.class)) {
      return type.cast(string());
    }
    take();
    try {
      return Binder.REPLIES.bind(
          type, body.<@Nullable Object>holding(mostHeld, () -> JsonText.tree(parser)));
    } catch (Misfit misfit) {
      throw diagnosis.unexpected(misfit.what("a value") + " It lies at " + where());
    }
  }

  @Override
  public void skip() {
    peek();
    take();
    parser.skipChildren();
  }

  /** Reads to the end, so that a reply that was cut off never passes for a whole one. */
  void finish() {
    while (parser.nextToken() != null) {
      parser.skipChildren();
    }
  }

  @Override
  public void close() {
    parser.close();
  }

  private JsonToken look() {
    JsonToken token = ahead != null ? ahead : parser.nextToken();
    if (token == null) {
      throw diagnosis.unexpected("it is empty, or ends early.");
    }
    ahead = token;
    return token;
  }

  private JsonToken take() {
    JsonToken token = look();
    ahead = null;
    return token;
  }

  private Failure expected(String what) {
    return diagnosis.unexpected(what + " should be at " + where());
  }

  private String where() {
    String pointer = parser.streamReadContext().pathAsPointer().toString();
    return pointer.isEmpty() ? "its start." : pointer + ".";
  }
}
