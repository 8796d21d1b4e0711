package dev.signalbox.host;

import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.plugins.PluginFolders;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import java.util.ArrayList;
import java.util.List;

/** Works out the deployment that follows another. Whatever is broken, there is one. */
final class Reload {
  private final Deployer deployer;
  private final PluginFolders folders;
  private final Deployment before;
  private final List<String> warnings = new ArrayList<>();

  Reload(Deployer deployer, PluginFolders folders, Deployment before) {
    this.deployer = deployer;
    this.folders = folders;
    this.before = before;
  }

  static String frozen(SettingsException cause) {
    return "The settings do not load, so the sources are frozen until they do: "
        + cause.getMessage();
  }

  /** From the settings as they are now, or else from the last that loaded. */
  Deployment afresh() {
    Settings last = before.settings();
    try {
      Startup startup = deployer.startup();
      Settings main = Settings.main(startup.options(), startup.environment(), startup.secrets());
      if (main.file() == null && last.file() != null) {
        throw new SettingsException(last.file() + ": there is no such file.");
      }
      // Revoking a token must not wait for some source to be mended. But a stray top-level key may
      // be a misspelt api, and a section that seems to be gone would lock every caller out.
      if (!main.root().values().containsKey("api")) {
        deployer.unclaimed(main, before.shelf());
      }
      last = last.withApiOf(main);
      Settings settings = main.withDropIns(startup.options(), startup.environment());
      Shelf shelf = arrange(settings);
      List<String> skipped = deployer.check(settings, shelf);
      Deployment next = deployer.deploy(settings, shelf, before.sources(), false);
      warnings.addAll(skipped);
      return noted(next);
    } catch (SettingsException e) {
      warnings.add(frozen(e));
      return under(last, true);
    }
  }

  /** With the plugins as they are now, for when the settings are still being written. */
  Deployment underLastSettings() {
    return under(before.settings(), before.frozen());
  }

  List<String> warnings() {
    return warnings;
  }

  private Deployment under(Settings settings, boolean frozen) {
    Shelf shelf = arrange(settings);
    if (shelf.plugins().equals(before.shelf().plugins())) {
      return noted(new Deployment(settings, shelf, before.catalog(), before.sources(), frozen));
    }
    try {
      return noted(deployer.deploy(settings, shelf, before.sources(), frozen));
    } catch (SettingsException e) {
      warnings.add(
          "The plugins stay as they were, since the last settings no longer load: "
              + e.getMessage());
      return new Deployment(settings, before.shelf(), before.catalog(), before.sources(), true);
    }
  }

  private Shelf arrange(Settings settings) {
    return folders.arrange(plugin -> deployer.objection(plugin, settings, before.sources()));
  }

  private Deployment noted(Deployment next) {
    next.shelf().faults().forEach(fault -> warnings.add(fault.toString()));
    warnings.addAll(deployer.warnings(next));
    return next;
  }
}
