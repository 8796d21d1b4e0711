package dev.signalbox.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.signalbox.api.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code --output csv}: a column a label, then the time and the value, and a row a sample. */
final class PromqlCsv extends SampleRows {
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*[=+\\-@＝＋－＠]");
  private static final Pattern NEGATIVE = Pattern.compile("-\\d+(\\.\\d+)?");

  @Override
  public void print(Terminal terminal) {
    UnaryOperator<String> cell =
        text -> inert(terminal.width() > 0 ? PromqlOutput.visible(text) : text);
    List<String> labels = List.copyOf(widths().keySet());
    boolean strings = type().equals("string");
    CsvWriter csv =
        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(terminal.out(), UTF_8);
    csv.writeRecord(
        Stream.concat(labels.stream().map(this::heading).map(cell), Stream.of("timestamp", "value"))
            .toList());
    String[] row = new String[labels.size() + 2];
    replay(
        series -> {
          for (int i = 0; i < labels.size(); i++) {
            row[i] = cell.apply(series.getOrDefault(labels.get(i), ""));
          }
          return (time, value) -> {
            row[row.length - 2] = time;
            row[row.length - 1] = strings ? cell.apply(value) : value;
            csv.writeRecord(row);
          };
        });
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A label may be named like one of the last two columns. */
  private String heading(String label) {
    if (!label.equals("timestamp") && !label.equals("value")) {
      return label;
    }
    String free = label;
    while (widths().containsKey(free)) {
      free = "label_" + free;
    }
    return free;
  }

  /** A spreadsheet takes what follows an apostrophe for text. */
  private static String inert(String text) {
    return FORMULA.matcher(text).lookingAt() && !NEGATIVE.matcher(text).matches()
        ? "'" + text
        : text;
  }
}
