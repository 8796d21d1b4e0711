package dev.signalbox.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The capability of a source that knows alerts. */
public interface Alerts extends Source {
  /** Where an active alert stands. */
  enum State {
    /** Its condition holds, and has for long enough. */
    FIRING,
    /** Its condition holds, but not yet for long enough. */
    PENDING,
    /** It fires, and someone silenced it. */
    SILENCED,
    /** It fires, and another alert holds it back. */
    INHIBITED
  }

  /**
   * An active alert.
   *
   * @param labels what identifies it, {@code alertname} and {@code severity} among them
   */
  record Alert(
      Map<String, String> labels, Map<String, String> annotations, State state, Instant since) {}

  /**
   * One unbroken spell of firing, cut to the window that was asked for.
   *
   * @param end null if it still fired when the window ended
   */
  record Episode(Map<String, String> labels, Instant start, @Nullable Instant end) {}

  /** The alerts that are active now. */
  Found<List<Alert>> active();

  /**
   * The episodes that touch the window.
   *
   * @throws Failure by default: a source that keeps no history counts as unread, never as quiet
   */
  default Found<List<Episode>> history(Window window) {
    throw new Failure(
        Failure.Kind.NOT_CONFIGURED,
        "This source keeps no alert history",
        "Ask a source that evaluates the alerts.");
  }

  /**
   * The sources whose alerts this one also shows. An alert that both show counts under this one.
   */
  default List<String> covers() {
    return List.of();
  }
}
