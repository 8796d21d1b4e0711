package dev.signalbox.prometheus;

import dev.signalbox.api.Terminal;
import dev.signalbox.api.Terminal.Style;
import dev.signalbox.toolkit.series.Labels;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * {@code --output table}. A pipe gets every label on every row. A terminal gets the shared labels
 * once, and where the columns still do not fit, each series above its samples: nothing is cut.
 */
final class PromqlTable extends SampleRows {
  private static final String GAP = "  ";

  @Override
  public void print(Terminal terminal) {
    if (isEmpty()) {
      return;
    }
    Map<String, String> shared = terminal.width() > 0 ? shared() : Map.of();
    Map<String, Integer> columns = new LinkedHashMap<>();
    widths()
        .forEach(
            (label, width) ->
                columns.put(label, Math.max(width, Terminal.columns(heading(label)))));
    columns.keySet().removeAll(shared.keySet());
    if (!shared.isEmpty()) {
      terminal
          .out()
          .println(
              terminal.paint(Style.FAINT, terminal.wrap("All are " + Labels.format(shared), 0)));
    }
    int needed =
        columns.values().stream().mapToInt(width -> width + GAP.length()).sum()
            + timeWidth()
            + GAP.length()
            + Math.max(5, valueWidth());
    if (terminal.width() > 0 && needed > terminal.width()) {
      stacked(terminal, shared.keySet());
    } else {
      inColumns(terminal, columns);
    }
  }

  private void inColumns(Terminal terminal, Map<String, Integer> columns) {
    terminal
        .out()
        .println(
            terminal.paint(
                Style.BOLD,
                cells(columns, PromqlTable::heading) + pad("TIME", timeWidth()) + "VALUE"));
    replay(
        labels -> {
          String lead =
              cells(columns, label -> PromqlOutput.visible(labels.getOrDefault(label, "-")));
          return (time, value) ->
              terminal
                  .out()
                  .println(
                      lead
                          + terminal.paint(Style.FAINT, pad(time, timeWidth()))
                          + PromqlOutput.visible(value));
        });
  }

  private void stacked(Terminal terminal, Set<String> shared) {
    replay(
        labels -> {
          if (!labels.isEmpty()) {
            terminal
                .out()
                .println(
                    terminal.paint(
                        Style.BOLD,
                        terminal.wrap(Labels.format(Labels.without(labels, shared)), 1)));
          }
          return (time, value) ->
              terminal
                  .out()
                  .println(
                      GAP
                          + terminal.paint(Style.FAINT, pad(time, timeWidth()))
                          + terminal.wrap(
                              PromqlOutput.visible(value), timeWidth() + 2 * GAP.length()));
        });
  }

  private static String cells(Map<String, Integer> columns, UnaryOperator<String> text) {
    StringBuilder line = new StringBuilder();
    columns.forEach((label, width) -> line.append(pad(text.apply(label), width)));
    return line.toString();
  }

  /** Labels keep their spelling, so that they can be copied into a query. */
  private static String heading(String label) {
    return label.equals(Labels.NAME) ? "METRIC" : PromqlOutput.visible(label);
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(width - Terminal.columns(text)) + GAP;
  }
}
