package dev.signalbox.investigate.changed;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Metrics;
import java.util.List;
import java.util.function.Consumer;

/**
 * Whether match and group_by suited one source's survey, which its configured queries and other
 * sources would otherwise hide.
 */
final class Discovery {
  private final String source;
  private final Question question;
  private final Board board;
  private volatile boolean surveyed;
  private volatile boolean found;
  private volatile boolean named;

  Discovery(String source, Question question, Board board) {
    this.source = source;
    this.question = question;
    this.board = board;
  }

  Metrics.Survey watching(Metrics.Survey survey) {
    surveyed = true;
    return new Metrics.Survey() {
      @Override
      public List<Metrics.Metric> metrics() {
        return survey.metrics();
      }

      @Override
      public Coverage read(List<Metrics.Metric> batch, Consumer<Metrics.Signal> sink) {
        return survey.read(batch, sink.andThen(Discovery.this::saw));
      }
    };
  }

  private void saw(Metrics.Signal signal) {
    found = true;
    board.matched();
    if (question.name(signal.series().labels()).isPresent()) {
      named = true;
    }
  }

  /** For when every metric was read. */
  void close() {
    if (surveyed && !found) {
      board.missed(
          source,
          Coverage.Gap.PARTIAL,
          "only its configured queries gave series. Check the window and match.");
    } else if (found && !named && question.chosenLabel().isPresent()) {
      board.ungrouped(source);
    }
  }
}
