package dev.signalbox.host;

import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.source.Sources;
import dev.signalbox.host.source.Starter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Makes deployments from settings and plugins. Bad settings throw a {@link SettingsException}. */
record Deployer(Startup startup) {
  /**
   * Checks the settings against the plugins and starts the sources.
   *
   * @param running sources to keep where nothing that they were made from has changed
   */
  Deployment deploy(Settings settings, Shelf shelf, Sources running, boolean frozen) {
    Sources sources = new Starter(settings, !startup.options().demo(), running).startAll(shelf);
    return new Deployment(settings, shelf, new Catalog(shelf, settings.tools()), sources, frozen);
  }

  /** Checks every section but the sources, and gives what is only worth a warning. */
  List<String> check(Settings settings, Shelf shelf) {
    List<String> warnings = new ArrayList<>(unclaimed(settings, shelf));
    for (Plugin plugin : shelf.plugins()) {
      try {
        boolean present =
            !Collections.disjoint(plugin.listing().sections(), settings.root().values().keySet());
        // Only serve loads a plugin to check sections that the file does not have.
        if (present || startup.serving()) {
          checkSections(plugin, settings);
        }
      } catch (LoadException e) {
        warnings.add(new Shelf.Fault(plugin.origin(), String.valueOf(e.getMessage())).toString());
      }
    }
    return warnings;
  }

  List<String> unclaimed(Settings settings, Shelf shelf) {
    return settings.unclaimed(
        shelf.plugins().stream().flatMap(plugin -> plugin.listing().sections().stream()).toList());
  }

  /** Why a plugin cannot serve under these settings, or would fail a source that works now. */
  Optional<String> objection(Plugin plugin, Settings settings, Sources running) {
    try {
      checkSections(plugin, settings);
      return new Starter(settings, !startup.options().demo(), running).rehearse(plugin);
    } catch (SettingsException e) {
      return Optional.of("it does not take its settings: " + e.getMessage());
    }
  }

  /** What the operator should know of a deployment's plugins and sources. */
  List<String> warnings(Deployment deployment) {
    List<String> warnings = new ArrayList<>();
    deployment
        .sources()
        .all()
        .forEach(source -> source.failure().ifPresent(failure -> warnings.add(failure.what())));
    if (deployment.sources().all().isEmpty()) {
      warnings.add(
          "No source is configured. List one under sources: in "
              + Settings.locate(startup.options(), startup.environment())
              + ", set <TYPE>_URL, or try --demo.");
    }
    return warnings;
  }

  private void checkSections(Plugin plugin, Settings settings) {
    plugin
        .declarations()
        .sections()
        .forEach(type -> settings.root().bind(type, !startup.serving()));
  }
}
