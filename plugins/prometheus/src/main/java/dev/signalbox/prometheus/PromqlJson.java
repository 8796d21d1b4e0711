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
  private final Json codec;
  private final Spool spool = new Spool();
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
    String lineBreak = series ? "\n" : "";
    terminal.out().print("[");
    for (long i = 0; i < elements; i++) {
      terminal.out().print((i == 0 ? "" : ",") + lineBreak + in.text());
    }
    terminal.out().println(lineBreak + "]");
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
        StringBuilder text = new StringBuilder();
        copy(json, text);
        spool.add(text.toString());
      }
    }
  }

  /** Decoding and encoding again would turn the times into floating-point notation. */
  private void copy(JsonReader json, StringBuilder text) {
    switch (json.peek()) {
      case OBJECT -> {
        json.beginObject();
        text.append('{');
        String comma = "";
        for (String key = json.nextKey(); key != null; key = json.nextKey(), comma = ",") {
          copy(json, quote(key, text.append(comma)).append(':'));
        }
        text.append('}');
      }
      case ARRAY -> {
        json.beginArray();
        text.append('[');
        for (String comma = ""; json.hasNext(); comma = ",") {
          copy(json, text.append(comma));
        }
        text.append(']');
      }
      case STRING -> quote(json.string(), text);
      case NUMBER, BOOLEAN -> text.append(json.string());
      case NULL -> {
        json.skip();
        text.append("null");
      }
    }
  }

  private StringBuilder quote(String string, StringBuilder text) {
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      if (c < ' ' || c == '"' || c == '\\' || c > '~') {
        return text.append(PromqlOutput.visible(codec.write(string)));
      }
    }
    return text.append('"').append(string).append('"');
  }
}
