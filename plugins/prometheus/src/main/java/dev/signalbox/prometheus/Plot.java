package dev.signalbox.prometheus;

import dev.signalbox.api.Series;
import dev.signalbox.api.Terminal;
import dev.signalbox.api.Terminal.Style;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Series drawn in Braille cells of two dots by four. Every sample sets a dot, so no spike is lost
 * however many samples share a column.
 */
final class Plot {
  /** How many series can be told apart. */
  static final int NAMED = 6;

  private static final List<Style> STYLES =
      List.of(
          Style.RED, Style.CYAN, Style.YELLOW, Style.GREEN, Style.MAGENTA, Style.BLUE, Style.FAINT);

  /** Without colour, only the character itself can tell series apart. */
  private static final String MARKS = "*o+x#%.";

  private static final int[][] DOTS = {{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}};

  private final Terminal terminal;
  private final Window window;
  private final ValueAxis values;
  private final boolean dotted;
  private final int columns;
  private final int[][] dots;
  private final int[][] owners;

  Plot(
      Terminal terminal,
      int width,
      Window window,
      Duration pace,
      List<Series> all,
      List<Series> named) {
    this.terminal = terminal;
    this.window = window;
    values = ValueAxis.around(all);
    dotted = terminal.colour() || all.size() == 1;
    columns = Math.max(2, width - values.width() - 2);
    dots = new int[values.rows()][columns];
    owners = new int[values.rows()][columns];
    all.stream()
        .filter(series -> !named.contains(series))
        .forEach(series -> draw(series, NAMED, pace));
    for (int i = named.size() - 1; i >= 0; i--) {
      draw(named.get(i), i, pace);
    }
  }

  /** A series' mark in the legend. */
  static String key(Terminal terminal, int rank) {
    return terminal.colour()
        ? terminal.paint(STYLES.get(rank), "■")
        : MARKS.substring(rank, rank + 1);
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < values.rows(); row++) {
      String label = values.label(row);
      StringBuilder line =
          new StringBuilder(
              " ".repeat(values.width() - label.length())
                  + label
                  + terminal.paint(Style.FAINT, label.isEmpty() ? " │" : " ┤"));
      for (int column = 0; column < columns; column++) {
        int owner = owners[row][column];
        line.append(
            dots[row][column] == 0
                ? " "
                : terminal.paint(
                    STYLES.get(owner),
                    Character.toString(dotted ? 0x2800 + dots[row][column] : MARKS.charAt(owner))));
      }
      lines.add(line.toString().stripTrailing());
    }
    TimeAxis times = TimeAxis.of(window, columns, millis -> across(millis) / 2);
    String margin = " ".repeat(values.width() + 1);
    lines.add(margin + terminal.paint(Style.FAINT, "└" + times.rule()));
    lines.add((margin + " " + times.labels()).stripTrailing());
    lines.add(terminal.paint(Style.FAINT, terminal.wrap(window.toString(), 0)));
    return lines;
  }

  private void draw(Series series, int owner, Duration pace) {
    for (int i = 0; i < series.size(); i++) {
      if (!Double.isFinite(series.value(i))) {
        continue;
      }
      // A gap in the data stays a gap.
      boolean joined =
          i > 0
              && Double.isFinite(series.value(i - 1))
              && series.millis(i) - series.millis(i - 1) < 1.9 * pace.toMillis();
      int from = joined ? i - 1 : i;
      int x = across(series.millis(i));
      int y = values.down(series.value(i));
      int dx = across(series.millis(from)) - x;
      int dy = values.down(series.value(from)) - y;
      int length = Math.max(1, Math.max(Math.abs(dx), Math.abs(dy)));
      for (int done = 0; done <= length; done++) {
        set(
            x + Math.round((float) dx * done / length),
            y + Math.round((float) dy * done / length),
            owner);
      }
    }
  }

  private void set(int x, int y, int owner) {
    dots[y / 4][x / 2] |= DOTS[x % 2][y % 4];
    owners[y / 4][x / 2] = owner;
  }

  private int across(long millis) {
    double share =
        (millis - window.start().toEpochMilli()) / (double) Math.max(1, window.length().toMillis());
    return Math.clamp(Math.round(share * (2 * columns - 1)), 0, 2 * columns - 1);
  }
}
