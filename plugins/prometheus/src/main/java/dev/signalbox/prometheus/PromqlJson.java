package dev.signalbox.prometheus;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Json;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Request;
import dev.signalbox.api.Terminal;
import dev.signalbox.toolkit.wire.Envelope;

/** {@code --output json}: the server's {@code data.result}, token for token, a series a line. */
final class PromqlJson implements PromqlOutput {
  private static final int PIECE = 1 << 16;

  private final Json codec;
  private final Spool spool = new Spool();
  private final StringBuilder text = new StringBuilder();
  private long pieces;
  private long elements;
  private boolean series;
  private boolean seen;

  PromqlJson(Json codec) {
    this.codec = codec;
  }

  @Override
  public Coverage read(Envelope envelope, Request request) {
    Coverage coverage = envelope.read(request, this::data);
    if (!seen) {
      throw new Failure(
          Failure.Kind.BAD_RESPONSE, "The reply is JSON, but not a Prometheus result", "");
    }
    return coverage;
  }

  @Override
  public boolean isEmpty() {
    return elements == 0;
  }

  @Override
  public void print(Terminal terminal) {
    Spool.Reader in = spool.read();
    terminal.out().print("[");
    for (long i = 0; i < pieces; i++) {
      terminal.out().print(in.text());
    }
    terminal.out().println(text + (series ? "\n]" : "]"));
  }

  private void data(JsonReader json) {
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      seen |= key.equals("resultType");
      if (!key.equals("result") || json.peek() == JsonReader.Kind.NULL) {
        json.skip();
        continue;
      }
      json.beginArray();
      for (; json.hasNext(); elements++) {
        series = json.peek() == JsonReader.Kind.OBJECT;
        text.append(elements == 0 ? "" : ",").append(series ? "\n" : "");
        copy(json);
      }
    }
  }

  /** Decoding and encoding again would turn the times into floating-point notation. */
  private void copy(JsonReader json) {
    if (text.length() > PIECE) {
      spool.add(text.toString());
      text.setLength(0);
      pieces++;
    }
    switch (json.peek()) {
      case OBJECT -> {
        json.beginObject();
        text.append('{');
        String comma = "";
        for (String key = json.nextKey(); key != null; key = json.nextKey(), comma = ",") {
          text.append(comma).append(quote(key)).append(':');
          copy(json);
        }
        text.append('}');
      }
      case ARRAY -> {
        json.beginArray();
        text.append('[');
        for (String comma = ""; json.hasNext(); comma = ",") {
          text.append(comma);
          copy(json);
        }
        text.append(']');
      }
      case STRING -> text.append(quote(json.string()));
      case NUMBER, BOOLEAN -> text.append(json.string());
      case NULL -> {
        json.skip();
        text.append("null");
      }
    }
  }

  private String quote(String string) {
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      if (c < ' ' || c == '"' || c == '\\' || c > '~') {
        return PromqlOutput.visible(codec.write(string));
      }
    }
    return '"' + string + '"';
  }
}
