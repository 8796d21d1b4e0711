package dev.signalbox.host.settings;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Secret;
import dev.signalbox.host.bind.Dialect;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.safety.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds settings: variables are filled in, paths lie beside the file, and secrets are noted. */
record SettingsDialect(Section section, boolean late) implements Dialect {
  @Override
  public String noun() {
    return "setting";
  }

  @Override
  public String expand(String text) {
    return section.environment().expand(text);
  }

  @Override
  public @Nullable String variable(String name) {
    return section.environment().get(name);
  }

  @Override
  public Path path(String text) {
    String home = variable("HOME");
    return section
        .document()
        .folder()
        .resolve(home != null && text.startsWith("~/") ? home + text.substring(1) : text);
  }

  @Override
  public Secret secret(String text) {
    return checked(() -> section.secrets().remember(expand(text).strip()));
  }

  @Override
  public Secret header(String name, String text) {
    return checked(() -> section.secrets().rememberHeader(name, expand(text).strip()));
  }

  @Override
  public Secret secretFile(String path) {
    return checked(new Watched(path(path), section.secrets()));
  }

  private Secret checked(Supplier<String> value) {
    try {
      if (value.get().isEmpty()) {
        throw new Misfit("is empty", "Give it a value, or leave it out.");
      }
    } catch (Misfit misfit) {
      if (!late) {
        throw misfit;
      }
    }
    return new Hidden(value);
  }

  private record Hidden(Supplier<String> value) implements Secret {
    @Override
    public String reveal() {
      try {
        return value.get();
      } catch (Misfit misfit) {
        throw new Failure(
            Failure.Kind.NOT_CONFIGURED,
            misfit.what("A secret in the settings"),
            "Tell the operator.");
      }
    }

    @Override
    public String toString() {
      return Secrets.MASK;
    }
  }

  /** A secret's file, which is read again when it has changed. */
  private static final class Watched implements Supplier<String> {
    private record Reading(List<?> stamp, String value) {}

    private final Path file;
    private final Secrets secrets;
    private volatile Reading last = new Reading(List.of(), "");

    Watched(Path file, Secrets secrets) {
      this.file = file;
      this.secrets = secrets;
    }

    @Override
    public String get() {
      try {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        List<?> stamp = Arrays.asList(now.lastModifiedTime(), now.size(), now.fileKey());
        Reading reading = last;
        if (!stamp.equals(reading.stamp())) {
          reading = new Reading(stamp, secrets.remember(TextFiles.read(file).strip()));
          last = reading;
        }
        return reading.value();
      } catch (IOException e) {
        throw new Misfit(
            "names " + file + ", which is missing or out of reach",
            "Check the path and its permissions.");
      } catch (SettingsException e) {
        throw new Misfit("cannot be read from " + e.getMessage(), "");
      }
    }
  }
}
