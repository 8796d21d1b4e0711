package dev.signalbox.toolkit.empty;

import dev.signalbox.api.Window;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.TreeSet;

/** Times at which there is data, and the window in which they were looked for. */
public record Sightings(Window searched, List<Instant> times) {
  /** Where the data lies, seen from the times that were read; empty if none was found. */
  String describe(Window read) {
    TreeSet<Instant> sorted = new TreeSet<>(times);
    if (sorted.isEmpty()) {
      return "";
    }
    Instant before = sorted.lower(read.start());
    Instant after = sorted.ceiling(read.start());
    if (after != null && !after.isAfter(read.end())) {
      return " There is data at "
          + seconds(after)
          + ", which no step looks at: widen the range or shorten the step.";
    }
    if (searched.start().isAfter(read.end())) {
      return " The latest data is from about "
          + seconds(sorted.last())
          + (sorted.size() == 1
              ? "."
              : ", and it goes back at least to " + seconds(sorted.first()) + ".");
    }
    return (before == null
            ? ""
            : " The last data before that is from about " + seconds(before) + ".")
        + (after == null ? "" : " The first data after that is from about " + seconds(after) + ".");
  }

  static Instant seconds(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS);
  }
}
