package dev.signalbox.prometheus;

import dev.signalbox.api.Terminal;
import dev.signalbox.api.Terminal.Style;
import dev.signalbox.toolkit.series.Labels;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * {@code --output table}. A pipe gets every label on every row. A terminal gets what all share
 * once, and where the columns still do not fit, each series above its samples: nothing is cut.
 */
final class PromqlTable extends SampleRows {
  private static final String GAP = "  ";
  private static final String VALUE = "VALUE";

  @Override
  public void print(Terminal terminal) {
    if (isEmpty()) {
      return;
    }
    boolean screen = terminal.width() > 0;
    Map<String, String> shared = screen ? shared() : Map.of();
    Optional<Instant> moment = sharedTime().filter(_ -> screen);
    String caption =
        ((shared.isEmpty() ? "" : Labels.format(shared))
                + moment.map(time -> " at " + time).orElse(""))
            .strip();
    if (!caption.isEmpty()) {
      terminal.out().println(terminal.paint(Style.FAINT, terminal.wrap(caption, 0)));
    }
    UnaryOperator<String> when = time -> moment.isPresent() ? "" : pad(time, timeWidth());
    Map<String, Integer> columns = new LinkedHashMap<>();
    widths()
        .forEach(
            (label, width) ->
                columns.put(label, Math.max(width, Terminal.columns(heading(label)))));
    columns.keySet().removeAll(shared.keySet());
    String headings = cells(columns, PromqlTable::heading) + when.apply("TIME");
    if (screen
        && Terminal.columns(headings) + Math.max(VALUE.length(), valueWidth()) > terminal.width()) {
      stacked(terminal, shared.keySet(), when);
      return;
    }
    terminal.out().println(terminal.paint(Style.BOLD, headings + VALUE));
    replay(
        labels -> {
          String lead =
              cells(columns, label -> PromqlOutput.visible(labels.getOrDefault(label, "-")));
          return (time, value) ->
              terminal
                  .out()
                  .println(
                      lead
                          + terminal.paint(Style.FAINT, when.apply(time))
                          + PromqlOutput.visible(value));
        });
  }

  private void stacked(Terminal terminal, Set<String> shared, UnaryOperator<String> when) {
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
          return (time, value) -> {
            String lead = GAP + when.apply(time);
            terminal
                .out()
                .println(
                    terminal.paint(Style.FAINT, lead)
                        + terminal.wrap(PromqlOutput.visible(value), lead.length()));
          };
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
