package dev.signalbox.prometheus;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Request;
import dev.signalbox.api.Terminal;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.wire.Envelope;

/**
 * One format of {@code signalbox promql}. It reads all before it prints, so a failure prints
 * nothing.
 */
interface PromqlOutput {
  Coverage read(Envelope envelope, Request request);

  boolean isEmpty();

  void print(Terminal terminal);

  /** The server's text, with its control characters spelt out so that none acts on a terminal. */
  static String visible(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isISOControl(text.charAt(i))) {
        return text.codePoints()
            .mapToObj(
                c ->
                    Character.isISOControl(c)
                        ? Labels.quote(Character.toString(c)).replace("\"", "")
                        : Character.toString(c))
            .collect(joining());
      }
    }
    return text;
  }
}
