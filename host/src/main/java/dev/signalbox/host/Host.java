package dev.signalbox.host;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Failure;
import dev.signalbox.api.PluginContext;
import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.call.Deployments;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.plugins.Facilities;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.PluginFolders;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A running Signalbox: settings, plugins and sources, and the dispatcher that calls through them.
 */
public final class Host implements Facilities, AutoCloseable {
  private final Startup startup;
  private final Deployments deployments = new Deployments();
  private final Dispatcher dispatcher;
  private final DataFolder data;
  private final PluginFolders folders;
  private final Errands errands = new Errands();
  private final Reloads reloads = new Reloads();
  private final List<String> warnings = new ArrayList<>();
  // The first shelf, until a deployment has taken it over.
  private volatile @Nullable Shelf found;
  private volatile @Nullable Follower follower;

  /** Finds the plugins, and reads no settings: enough to list commands and to index jars. */
  public Host(Startup startup) {
    this.startup = startup;
    dispatcher = new Dispatcher(deployments, startup.clock(), startup.secrets());
    data = new DataFolder(startup);
    folders = new PluginFolders(startup.builtIn(), startup.folders(), startup.serving(), this);
    Shelf first = folders.arrange(_ -> Optional.empty());
    folders.settle(first);
    found = first;
  }

  /** Reads the settings and starts the sources, or throws a {@link SettingsException}. */
  public Host start() {
    if (startup.serving()) {
      follower = new Follower(startup, folders, deployments, reloads);
    }
    Deployer deployer = new Deployer(startup);
    Settings main = Settings.main(startup.options(), startup.environment(), startup.secrets());
    shelf().faults().forEach(fault -> warnings.add(fault.toString()));
    warnings.addAll(deployer.check(main, shelf()));
    Deployment first;
    try {
      first =
          deployer.deploy(
              main.withDropIns(startup.options(), startup.environment()),
              shelf(),
              Sources.NONE,
              false);
    } catch (SettingsException e) {
      if (!startup.serving()) {
        throw e;
      }
      // One team's file in sources.d must not keep everyone's endpoint from starting.
      first = deployer.deploy(main, shelf(), Sources.NONE, true);
      warnings.add(Reload.frozen(e));
    }
    warnings.addAll(deployer.warnings(first));
    return install(first);
  }

  /** Starts with default limits and no source, for a command that needs no settings. */
  public Host startWithoutSettings() {
    Settings none = Settings.none(startup.environment(), startup.secrets());
    return install(
        new Deployment(none, shelf(), new Catalog(shelf(), none.tools()), Sources.NONE, false));
  }

  private Host install(Deployment first) {
    deployments.install(first);
    found = null;
    return this;
  }

  /**
   * Starts the plugins' services, and follows the plugin folders and the settings until closed.
   *
   * @param catalogChanged runs after a reload that changed the tools or prompts
   */
  public void follow(Runnable catalogChanged) {
    shelf().plugins().forEach(Plugin::startServices);
    requireNonNull(follower, "only a started serve follows changes")
        .start(warnings(), catalogChanged);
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

  /** The plugins that serve now. */
  public Shelf shelf() {
    Shelf first = found;
    return first != null ? first : deployment().shelf();
  }

  public Dispatcher dispatcher() {
    return dispatcher;
  }

  public Deployment deployment() {
    return deployments.current();
  }

  @Override
  public PluginContext contextOf(Plugin plugin) {
    return new Surroundings(this, plugin, data, errands);
  }

  @Override
  public <C extends Record> C settings(Plugin plugin, Class<C> sections) {
    try {
      return deployments.of(plugin).settings().root().bind(sections, true);
    } catch (SettingsException e) {
      throw new Failure(
          Failure.Kind.NOT_CONFIGURED, String.valueOf(e.getMessage()), "Tell the operator.");
    }
  }

  @Override
  public synchronized void close() {
    Follower following = follower;
    if (following != null) {
      following.stop();
    }
    // Services first, since they may still need the deployment as they end.
    shelf().plugins().forEach(Plugin::stopServices);
    // A command sees its background work through; a server that is told to stop cancels it.
    errands.end(startup.serving() || startup.stdio());
    deployments.close();
    shelf().plugins().forEach(Plugin::close);
    folders.close();
    data.close();
  }
}
