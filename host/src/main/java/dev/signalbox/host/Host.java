package dev.signalbox.host;

import dev.signalbox.api.PluginContext;
import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.call.Deployments;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.plugins.Facilities;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.source.Sources;
import dev.signalbox.host.source.Starter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * A running Signalbox: settings, plugins and sources, and the dispatcher that calls through them.
 */
public final class Host implements Facilities, AutoCloseable {
  private final Startup startup;
  private final Dispatcher dispatcher;
  private final Shelf shelf = new Shelf();
  private final DataFolder data;
  private final List<String> warnings = new ArrayList<>();
  private final Deployments deployments = new Deployments();
  private final Reloads reloads = new Reloads();

  /** Finds the plugins, and reads no settings: enough to list commands and to index jars. */
  public Host(Startup startup) {
    this.startup = startup;
    dispatcher = new Dispatcher(deployments, startup.clock(), startup.secrets());
    data = new DataFolder(startup);
    startup.builtIn().forEach((id, provider) -> shelf.add(Plugin.of(id, provider, this), true));
    startup.folders().forEach(folder -> shelf.addFolder(folder, startup.serving(), this));
  }

  /** Reads the settings and starts the sources, or throws a {@link SettingsException}. */
  public Host start() {
    Settings settings = Settings.load(startup.options(), startup.environment(), startup.secrets());
    shelf.faults().forEach(fault -> warnings.add(fault.toString()));
    warnings.addAll(
        settings.unclaimed(
            shelf.plugins().stream()
                .flatMap(plugin -> plugin.listing().sections().stream())
                .toList()));
    shelf.plugins().forEach(plugin -> checkSections(plugin, settings));
    Sources sources = new Starter(settings, shelf).startAll(!startup.options().demo());
    sources
        .all()
        .forEach(source -> source.failure().ifPresent(failure -> warnings.add(failure.what())));
    if (sources.all().isEmpty()) {
      warnings.add(
          "No source is configured. List one under sources: in "
              + Settings.locate(startup.options(), startup.environment())
              + ", set <TYPE>_URL, or try --demo.");
    }
    deployments.install(
        new Deployment(settings, shelf, new Catalog(shelf, settings.tools()), sources, false));
    return this;
  }

  /** Starts with default limits and no source, for a command that needs no settings. */
  public Host startWithoutSettings() {
    Settings none = Settings.none(startup.environment(), startup.secrets());
    deployments.install(
        new Deployment(
            none,
            shelf,
            new Catalog(shelf, none.tools()),
            new Sources(List.of(), Set.of()),
            false));
    return this;
  }

  private void checkSections(Plugin plugin, Settings settings) {
    try {
      if (startup.serving()
          || !Collections.disjoint(
              plugin.listing().sections(), settings.root().values().keySet())) {
        plugin
            .declarations()
            .sections()
            .forEach(type -> settings.root().bind(type, !startup.serving()));
      }
    } catch (LoadException e) {
      warnings.add(new Shelf.Fault(plugin.origin(), String.valueOf(e.getMessage())).toString());
    }
  }

  /**
   * Starts the plugins' services, and follows the plugin folders and the settings until closed.
   *
   * @param catalogChanged runs after a reload that changed the tools or prompts
   */
  public void follow(Runnable catalogChanged) {
    shelf.plugins().forEach(Plugin::startServices);
  }

  public Reloads reloads() {
    return reloads;
  }

  /** What the operator should know of this start. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public Startup startup() {
    return startup;
  }

  public Shelf shelf() {
    return shelf;
  }

  public Dispatcher dispatcher() {
    return dispatcher;
  }

  public Deployment deployment() {
    return deployments.current();
  }

  @Override
  public PluginContext contextOf(Plugin plugin) {
    return new Surroundings(this, plugin, data);
  }

  @Override
  public <C extends Record> C settings(Class<C> sections) {
    return deployment().settings().root().bind(sections, true);
  }

  @Override
  public void close() {
    deployments.close();
    shelf.plugins().forEach(Plugin::close);
    data.close();
  }
}
