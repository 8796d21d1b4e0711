package dev.signalbox.host.settings;

/**
 * Notices a change once it has held still from one look to the next, so not while being written.
 */
public final class Settling<T> {
  private T taken;
  private T seen;

  public Settling(T first) {
    taken = first;
    seen = first;
  }

  /** Whether this state, seen twice running, differs from the last one that was reported. */
  public boolean changedTo(T now) {
    boolean changed = now.equals(seen) && !now.equals(taken);
    seen = now;
    if (changed) {
      taken = now;
    }
    return changed;
  }

  /** Whether a change has been seen that has not yet held still. */
  public boolean isMoving() {
    return !seen.equals(taken);
  }
}
