package dev.signalbox.host.plugins;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The files that are plugins. */
final class PluginFiles {
  private PluginFiles() {}

  /** Those of a folder, in order of name; null if it cannot be read. */
  static @Nullable List<Path> in(Path folder) {
    String[] names = folder.toFile().list();
    if (names == null) {
      return null;
    }
    Arrays.sort(names);
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      if (!name.startsWith(".") && (isJar(name) || isYaml(name))) {
        files.add(folder.resolve(name));
      }
    }
    return files;
  }

  /**
   * Opens one, or throws a {@link LoadException}.
   *
   * @param whole whether to load all of it now, from a private copy, as {@code serve} does
   */
  static Plugin open(Path file, boolean whole, Facilities facilities) {
    String name = file.toString();
    // Reading a pipe or a device might never end.
    if (!file.toFile().isFile()) {
      throw new LoadException(
          file.toFile().exists()
              ? "it is not a file; a plugin is one .jar or .yaml file"
              : "there is no such file, or it is out of reach");
    }
    if (!isJar(name) && !isYaml(name)) {
      throw new LoadException("its name ends in neither .jar nor .yaml");
    }
    return ready(
        isJar(name) ? PluginJar.open(file, whole, facilities) : YamlPlugin.open(file, facilities),
        whole);
  }

  static Plugin ready(Plugin plugin, boolean whole) {
    try {
      if (whole) {
        plugin.declarations();
      }
      plugin.listing();
      return plugin;
    } catch (LoadException e) {
      plugin.close();
      throw e;
    }
  }

  private static boolean isJar(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  private static boolean isYaml(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(".yaml") || lower.endsWith(".yml");
  }
}
