package dev.signalbox.host.catalog;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.plugins.Listing;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.ToolFilter;
import dev.signalbox.host.source.Kind;
import dev.signalbox.host.yaml.CallTool;
import dev.signalbox.host.yaml.YamlTool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The plugins' tools, less those that the settings exclude. Which sources exist has no part in it.
 */
public final class Catalog {
  public record Entry(Listing.ToolEntry listed, Plugin plugin) {
    /** The other tool that it stands for, if it is a YAML tool that calls one. */
    public @Nullable CallTool alias() {
      return plugin.written(listed.name()) instanceof CallTool call ? call : null;
    }

    public Shape.Struct arguments() {
      YamlTool written = plugin.written(listed.name());
      return written == null ? Shapes.struct(tool().arguments()) : written.heading().arguments();
    }

    /** The source that the host picks for it. */
    public Optional<Kind> needs() {
      String type = plugin.written(listed.name()) == null ? null : plugin.id();
      return tool().source().map(kind -> new Kind(kind, type));
    }

    /** The tool's declaration, which loads its plugin. */
    public Tool tool() {
      try {
        Tool tool = plugin.declarations().tools().get(listed.name());
        if (tool == null) {
          throw new LoadException("its listing is out of date");
        }
        return tool;
      } catch (LoadException e) {
        throw new Failure(
            Failure.Kind.INTERNAL,
            "The plugin " + plugin.id() + " failed to load: " + e.getMessage(),
            "Tell the operator.");
      }
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Shelf shelf;

  public Catalog(Shelf shelf, ToolFilter filter) {
    this.shelf = shelf;
    for (Plugin plugin : shelf.plugins()) {
      for (Listing.ToolEntry tool : shelf.tools(plugin)) {
        if (filter.offers(tool.name())) {
          entries.put(tool.name(), new Entry(tool, plugin));
        }
      }
    }
  }

  public List<Entry> tools(Caller caller) {
    return entries.values().stream().filter(entry -> offered(entry, caller)).toList();
  }

  public Optional<Entry> find(String name, Caller caller) {
    return Optional.ofNullable(entries.get(name)).filter(entry -> offered(entry, caller));
  }

  /** The failure for a name that this caller's catalog lacks, whatever the reason. */
  public Failure unknown(String name, Caller caller) {
    List<String> names = tools(caller).stream().map(entry -> entry.listed().name()).toList();
    return Failure.invalidArgument(
        "There is no tool named \"" + Text.shorten(Text.oneLine(name), 60) + '"',
        Spelling.didYouMean(name, names) + "List the tools to see what there is.");
  }

  public List<Listing.PromptEntry> prompts() {
    return shelf.plugins().stream().flatMap(plugin -> plugin.listing().prompts().stream()).toList();
  }

  /** Whether a client would see no difference between the two. */
  public boolean listsAs(Catalog other) {
    return listings().equals(other.listings()) && prompts().equals(other.prompts());
  }

  private List<Listing.ToolEntry> listings() {
    return entries.values().stream().map(Entry::listed).toList();
  }

  /** A tool that calls another is offered only to those who could make that call themselves. */
  private boolean offered(Entry entry, Caller caller) {
    CallTool alias = entry.alias();
    return caller.mayCall(entry.listed().name(), entry.listed().acting())
        && (alias == null
            || (find(alias.target(), caller).isPresent()
                && alias.constant("source").map(caller::mayUse).orElse(true)));
  }
}
