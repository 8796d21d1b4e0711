package dev.signalbox.host.settings;

import dev.signalbox.host.bind.Misfit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads a file with YAML's own types, where a {@link Document} keeps every scalar as text. */
public final class TypedYaml {
  private TypedYaml() {}

  public static @Nullable Object read(Path file) {
    try {
      return new Load(LoadSettings.builder().setSchema(new CoreSchema()).build())
          .loadFromString(TextFiles.read(file));
    } catch (YamlEngineException e) {
      throw new Misfit("has a value that JSON cannot hold", "Take out its YAML tags.");
    }
  }
}
