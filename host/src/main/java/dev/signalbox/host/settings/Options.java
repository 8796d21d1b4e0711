package dev.signalbox.host.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that every command takes. They are read by hand, since they decide which plugins, and
 * so which commands, there are.
 *
 * @param rest the other arguments, in order
 */
public record Options(
    @Nullable Path config,
    @Nullable Path envFile,
    List<Path> plugins,
    boolean demo,
    List<String> rest) {
  public static Options parse(List<String> arguments) {
    Path config = null;
    Path envFile = null;
    boolean demo = false;
    List<Path> plugins = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    for (Iterator<String> next = arguments.iterator(); next.hasNext(); ) {
      String argument = next.next();
      String[] parts = argument.split("=", 2);
      switch (parts[0]) {
        case "--config" -> config = value(parts, next);
        case "--env-file" -> envFile = value(parts, next);
        case "--plugins" -> plugins.add(value(parts, next));
        default -> {
          if (argument.equals("--demo")) {
            demo = true;
          } else {
            rest.add(argument);
          }
          if (argument.equals("--")) {
            next.forEachRemaining(rest::add);
          }
        }
      }
    }
    return new Options(config, envFile, plugins, demo, rest);
  }

  private static Path value(String[] parts, Iterator<String> next) {
    if (parts.length == 1 && !next.hasNext()) {
      throw new SettingsException(parts[0] + " needs a path after it.");
    }
    return Path.of(parts.length == 2 ? parts[1] : next.next());
  }
}
