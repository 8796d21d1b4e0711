package dev.signalbox.host.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** What a file's attributes say of its content: when it changes, so does this. */
public record Stamp(Map<String, Object> attributes) {
  public static final Stamp ABSENT = new Stamp(Map.of());

  /** Equal to no file's. */
  public static final Stamp UNKNOWN = new Stamp(Map.of("unknown", true));

  public static Stamp of(Path file) {
    // A copy may keep a file's size and time of modification, but not its ctime.
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      return new Stamp(
          Files.readAttributes(
              file, unix ? "unix:size,lastModifiedTime,fileKey,ctime" : "size,lastModifiedTime"));
    } catch (IOException e) {
      return new Stamp(Map.of("error", e.getClass()));
    }
  }
}
