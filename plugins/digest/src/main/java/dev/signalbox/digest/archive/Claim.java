package dev.signalbox.digest.archive;

import java.util.Set;

/** Locks that are held across processes, and that end with the process if it is killed. */
public record Claim(Set<String> names, Runnable release) implements AutoCloseable {
  @Override
  public void close() {
    release.run();
  }
}
