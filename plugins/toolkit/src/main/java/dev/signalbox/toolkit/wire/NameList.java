package dev.signalbox.toolkit.wire;

import dev.signalbox.api.Text;
import dev.signalbox.toolkit.series.Labels;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The first names in order of a stream of any length, and how many there were. */
public final class NameList {
  private final PriorityQueue<String> kept = new PriorityQueue<>(Comparator.reverseOrder());
  private final int limit;
  private long total;

  public NameList(int limit) {
    this.limit = limit;
  }

  public void add(String name) {
    total++;
    if (kept.size() < limit || name.compareTo(kept.element()) < 0) {
      kept.add(name);
    }
    if (kept.size() > limit) {
      kept.remove();
    }
  }

  public long total() {
    return total;
  }

  public List<String> first() {
    return kept.stream().sorted().toList();
  }

  /**
   * The answer of a tool that lists label names or values.
   *
   * @param label null for label names
   * @param scope where it looked, such as {@code from … to …}
   */
  public Text labels(@Nullable String label, String scope) {
    String noun = label == null ? "label names" : "values";
    String heading =
        (total == 0 ? "No" : total)
            + " "
            + noun
            + (label == null ? "" : " of the label " + Labels.quote(label))
            + " "
            + scope
            + (total == 0 ? "." : ":");
    return Text.rows(heading, first().stream().map(Text::oneLine).toList(), noun)
        .outOf(total, "Raise limit, or narrow with match.");
  }
}
