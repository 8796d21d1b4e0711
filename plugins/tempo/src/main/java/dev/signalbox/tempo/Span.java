package dev.signalbox.tempo;

import org.jspecify.annotations.Nullable;

/**
 * One span, its text already cleaned. Times are nanoseconds since the epoch.
 *
 * @param parentId empty for a root
 * @param failure what its status and exception say; null unless it failed
 * @param details its most telling attributes
 */
record Span(
    String id,
    String parentId,
    String service,
    String name,
    long start,
    long end,
    @Nullable String failure,
    String details) {
  long duration() {
    return end - start;
  }

  String title() {
    return service + ": " + name;
  }
}
