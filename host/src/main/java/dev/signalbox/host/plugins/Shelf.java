package dev.signalbox.host.plugins;

import dev.signalbox.host.settings.SettingsException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The plugins that can serve together, and why the others cannot. The first to claim a name keeps
 * it.
 */
public final class Shelf {
  public record Fault(String origin, String reason) {
    @Override
    public String toString() {
      return "Plugin " + origin + " is not loaded: " + reason + ".";
    }
  }

  private final List<Plugin> plugins = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Map<String, Plugin> owners = new HashMap<>();

  public List<Plugin> plugins() {
    return Collections.unmodifiableList(plugins);
  }

  public List<Fault> faults() {
    return Collections.unmodifiableList(faults);
  }

  /** The plugin that has, say, the {@code source type} named {@code loki}. */
  public Optional<Plugin> owner(String kind, String name) {
    return Optional.ofNullable(owners.get(kind + " " + name));
  }

  /**
   * Adds the jars of a folder, in order of name.
   *
   * @param eager whether to load even those that carry their listing
   */
  public void addFolder(Path folder, boolean eager, Facilities facilities) {
    File[] files =
        folder.toFile().listFiles((_, name) -> name.endsWith(".jar") && !name.startsWith("."));
    if (files == null) {
      throw new SettingsException(folder + ": this plugin folder is missing or cannot be read.");
    }
    Arrays.sort(files);
    for (File file : files) {
      try {
        add(PluginJar.open(file.toPath(), facilities), eager);
      } catch (LoadException e) {
        faults.add(new Fault(file.toString(), String.valueOf(e.getMessage())));
      }
    }
  }

  public void add(Plugin plugin, boolean eager) {
    try {
      refuseTaken("id " + plugin.id());
      if (eager) {
        plugin.declarations();
      }
      List<String> claims = plugin.listing().claims();
      claims.forEach(this::refuseTaken);
      claims.forEach(claim -> owners.put(claim, plugin));
      owners.put("id " + plugin.id(), plugin);
      plugins.add(plugin);
    } catch (LoadException | IllegalArgumentException e) {
      faults.add(new Fault(plugin.origin(), String.valueOf(e.getMessage())));
      plugin.close();
    }
  }

  private void refuseTaken(String claim) {
    Plugin owner = owners.get(claim);
    if (owner != null) {
      throw new LoadException("the " + claim + " is already taken by " + owner.origin());
    }
  }
}
