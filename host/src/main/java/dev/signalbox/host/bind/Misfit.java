package dev.signalbox.host.bind;

import dev.signalbox.api.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A value that does not fit its shape, and where it lies. */
public final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Deque<String> path = new ArrayDeque<>();
  private final String problem;
  private final String advice;

  /** The problem reads on from the value's name: {@code is missing}. */
  public Misfit(String problem, String advice) {
    super(problem, null, false, false);
    this.problem = problem;
    this.advice = advice;
  }

  /** Notes that the value lies under this key, or this list index written as {@code [0]}. */
  public Misfit under(String key) {
    path.addFirst(key);
    return this;
  }

  public List<String> path() {
    return List.copyOf(path);
  }

  public String advice() {
    return advice;
  }

  /** A sentence on the value, named by its path, or as {@code whole} if it has none. */
  public String what(String whole) {
    String name = path.isEmpty() ? whole : String.join(".", path).replace(".[", "[");
    return Text.shorten(Text.oneLine(name), 120)
        + " "
        + problem
        + (problem.endsWith(".") ? "" : ".");
  }
}
