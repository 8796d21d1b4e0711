package dev.signalbox.api;

import java.util.Optional;

/**
 * One configured backend. It may also implement {@link Metrics}, {@link Logs} and {@link Alerts},
 * which is how tools that know no backend read it.
 */
public interface Source {
  /**
   * Makes one cheap request that proves that the backend is there and takes the credentials. When
   * this gives nothing, the host requests the source's URL itself.
   *
   * @throws Failure if the backend cannot be used
   */
  default Optional<Probe> probe() {
    return Optional.empty();
  }

  /** Frees what the source holds besides its {@link Http}, once no call uses it. */
  default void close() {}
}
