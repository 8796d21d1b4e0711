package dev.signalbox.host.plugins;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The plugins that serve together, and why the others do not. Immutable. */
public final class Shelf {
  /**
   * What is wrong with a file.
   *
   * @param effect what came of it, such as {@code is not loaded}
   */
  public record Fault(String origin, String effect, String reason) {
    public Fault(String origin, String reason) {
      this(origin, "is not loaded", reason);
    }

    @Override
    public String toString() {
      String why = reason.strip();
      // A reason that starts with the file and a line need not follow the whole path again.
      Object name = why.startsWith(origin) ? Path.of(origin).getFileName() : origin;
      return "Plugin "
          + name
          + " "
          + effect
          + ": "
          + why
          + (why.endsWith(".") || why.endsWith("?") ? "" : ".");
    }
  }

  private final Map<Plugin, List<Listing.ToolEntry>> tools = new HashMap<>();
  private final List<Plugin> plugins;
  private final List<Fault> faults;
  private final Map<String, Plugin> owners;

  Shelf(List<Plugin> plugins, Map<String, Plugin> owners, List<Fault> refusals) {
    this.plugins = List.copyOf(plugins);
    this.owners = owners;
    faults = new ArrayList<>(refusals);
    Links links = null;
    for (Plugin plugin : plugins) {
      if (plugin.isWritten()) {
        links = links == null ? new Links(plugins) : links;
        tools.put(plugin, linked(plugin, links));
      }
    }
  }

  private List<Listing.ToolEntry> linked(Plugin plugin, Links links) {
    List<Listing.ToolEntry> linked = new ArrayList<>();
    for (Listing.ToolEntry tool : plugin.listing().tools()) {
      try {
        linked.add(links.link(tool.name()));
      } catch (LoadException e) {
        faults.add(
            new Fault(
                plugin.origin(),
                "serves without its tool " + tool.name(),
                String.valueOf(e.getMessage())));
      }
    }
    return linked;
  }

  public List<Plugin> plugins() {
    return plugins;
  }

  /** A plugin's tools as clients see them. One that calls a tool which is not here is left out. */
  public List<Listing.ToolEntry> tools(Plugin plugin) {
    return tools.getOrDefault(plugin, plugin.listing().tools());
  }

  public List<Fault> faults() {
    return Collections.unmodifiableList(faults);
  }

  /** The plugin that has, say, the {@code source type} named {@code loki}. */
  public Optional<Plugin> owner(String kind, String name) {
    return Optional.ofNullable(owners.get(kind + " " + name));
  }
}
