package dev.signalbox.host;

import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where plugins store data: the XDG data folder, or for the demo one that goes with the process.
 */
final class DataFolder {
  private final Startup startup;
  private @Nullable Path temporary;

  DataFolder(Startup startup) {
    this.startup = startup;
  }

  synchronized Path path() {
    if (!startup.options().demo()) {
      return startup.environment().folder("XDG_DATA_HOME", ".local/share");
    }
    if (temporary == null) {
      temporary =
          Path.of(System.getProperty("java.io.tmpdir"), "signalbox-demo-" + UUID.randomUUID());
    }
    return temporary;
  }

  synchronized void close() {
    if (temporary != null) {
      Folders.delete(temporary);
    }
  }
}
