package dev.signalbox.api;

/** How one item of {@link Call#each} went. */
public sealed interface Attempt<R> {
  /** The value, or else throws the failure. */
  R get();

  /** The work returned. */
  record Done<R>(R value) implements Attempt<R> {
    @Override
    public R get() {
      return value;
    }
  }

  /** The work threw, or ran out of time. */
  record Failed<R>(Failure failure) implements Attempt<R> {
    @Override
    public R get() {
      throw failure;
    }
  }
}
