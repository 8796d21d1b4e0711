package dev.signalbox.toolkit.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Turns lines into entries as they come, joining a stack trace to the line that reports it.
 *
 * @param <P> where a line is, such as its number
 */
public final class Folder<P> {
  /** A longer trace goes on as another entry, so that memory stays bounded. */
  private static final int MOST_TEXT = 1 << 20;

  private final BiConsumer<Entry, List<P>> sink;
  private final List<P> places = new ArrayList<>();
  private final StringBuilder trace = new StringBuilder();
  private Entry head = new Entry("", "");
  private String first = "";
  private boolean inTrace;

  /** Python names the exception after the frames. */
  private boolean awaitsException;

  private boolean linked;

  /** The sink takes each entry with the places of its lines, a list that it must not keep. */
  public Folder(BiConsumer<Entry, List<P>> sink) {
    this.sink = sink;
  }

  /** Takes the next line, with its level if the source knows it. Blank lines are passed over. */
  public void add(String text, String level, P place) {
    String whole = Entry.visible(text);
    String line = PlainLine.asWritten(whole);
    if (whole.isBlank() || (inTrace && line.isBlank())) {
      return;
    }
    boolean frame = StackTraces.isFrame(line) || StackTraces.isOpening(line);
    if (!places.isEmpty() && trace.length() < MOST_TEXT && continues(line, frame)) {
      trace.append('\n').append(line);
      inTrace = true;
      linked = StackTraces.isLink(line);
      awaitsException &= frame || Character.isWhitespace(line.charAt(0));
    } else {
      flush();
      first = line;
      inTrace = frame || StackTraces.isException(line);
      head = Entry.parse(inTrace ? line : whole).at(level);
    }
    awaitsException |= frame && line.startsWith("Traceback");
    places.add(place);
  }

  /** Ends the entry under way. Call it after the last line. */
  public void flush() {
    if (places.size() > 1) {
      String opening = StackTraces.isFrame(first) ? first : head.message();
      sink.accept(Entry.ofTrace(opening + trace).at(head.level()), places);
    } else if (!places.isEmpty()) {
      sink.accept(head, places);
    }
    places.clear();
    trace.setLength(0);
    awaitsException = false;
    linked = false;
  }

  private boolean continues(String line, boolean frame) {
    if (!inTrace) {
      boolean warns = Levels.rank(head.level()) >= Levels.rank("WARN");
      return (frame
              ? warns || head.message().contains("Exception") || head.message().contains("Error")
              : warns && (StackTraces.isException(line) || line.startsWith("[signal ")))
          && head.message().indexOf('\n') < 0;
    }
    if (line.startsWith("Traceback")) {
      return linked;
    }
    return frame
        || StackTraces.isLink(line)
        || ((awaitsException || Character.isWhitespace(line.charAt(0)))
            && PlainLine.read(line.strip()).message().equals(line.strip()));
  }
}
