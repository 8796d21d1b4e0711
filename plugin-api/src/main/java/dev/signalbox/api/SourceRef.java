package dev.signalbox.api;

import java.util.Optional;

/** A configured source, which may have failed to start. */
public interface SourceRef<S extends Source> {
  /** Its name in the settings. */
  String name();

  /** The name of its source type. */
  String type();

  /** The operator's words on it. */
  Optional<String> description();

  /** Why it failed to start, if it did. */
  Optional<Failure> failure();

  /**
   * The source itself.
   *
   * @throws Failure if it failed to start
   */
  S get();

  /** Whether the catalog has this tool, and the tool takes this source. */
  boolean serves(String tool);

  /**
   * Checks now that the backend can be used.
   *
   * @throws Failure if it cannot
   */
  Probe probe();
}
