package dev.signalbox.tempo;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Default;
import dev.signalbox.api.Rest;
import dev.signalbox.api.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A key and value in OpenTelemetry's JSON, where the value's type is the name of its one member.
 */
record Attribute(String key, @Default("{}") Value value) {
  private static final int LONGEST = 200;

  record Value(@Rest Map<String, Object> typed) {}

  /** The value, cleaned and fit for a line. */
  String text(Tempo tempo) {
    return Text.shorten(Text.oneLine(tempo.cleaner().clean(key, plain(value.typed()))), LONGEST);
  }

  /** As {@code key=value}, in quotes if the value could pass for more than one. */
  String pair(Tempo tempo) {
    String text = text(tempo);
    return tempo.text(key, LONGEST)
        + "="
        + (text.matches("[^\\s\"]+") ? text : '"' + text.replace("\"", "\\\"") + '"');
  }

  private static String plain(@Nullable Object json) {
    return switch (json) {
      case null -> "";
      case Map<?, ?> pair when pair.containsKey("key") ->
          pair.get("key") + "=" + plain(pair.get("value"));
      case Map<?, ?> typed -> typed.values().stream().map(Attribute::plain).collect(joining());
      case List<?> list -> list.stream().map(Attribute::plain).collect(joining(", ", "[", "]"));
      default -> json.toString();
    };
  }
}
