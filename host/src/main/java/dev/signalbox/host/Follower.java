package dev.signalbox.host;

import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.call.Deployments;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.PluginFolders;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.Settling;
import dev.signalbox.host.settings.Stamp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps {@code serve} in step with the plugin folders, the settings file and {@code sources.d}. */
final class Follower {
  private static final Duration PERIOD = Duration.ofMillis(250);

  // Settings may be mended by a file that is not watched, such as one that holds a secret.
  private static final int POLLS_A_RETRY = 4;

  private final Logger log = LoggerFactory.getLogger("signalbox");
  private final Startup startup;
  private final Deployer deployer;
  private final PluginFolders folders;
  private final Deployments deployments;
  private final Reloads reloads;
  private final Settling<Map<Path, Stamp>> settingsFiles;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private Set<String> reported = Set.of();
  private @Nullable Thread thread;

  /** Make it before the settings are first read, so that no change to them is missed. */
  Follower(Startup startup, PluginFolders folders, Deployments deployments, Reloads reloads) {
    this.startup = startup;
    this.deployer = new Deployer(startup);
    this.folders = folders;
    this.deployments = deployments;
    this.reloads = reloads;
    settingsFiles = new Settling<>(Settings.stamps(startup.options(), startup.environment()));
  }

  /** Polls until stopped. The warnings are those that the operator has already been given. */
  synchronized void start(List<String> warnings, Runnable catalogChanged) {
    reported = Set.copyOf(warnings);
    // A platform thread, since a mount that hangs would pin a carrier.
    thread = Thread.ofPlatform().daemon().name("follow").start(() -> follow(catalogChanged));
  }

  synchronized void stop() {
    stopped.countDown();
    try {
      if (thread != null && !thread.join(Duration.ofSeconds(10))) {
        log.warn("A reload was still under way at the stop.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void follow(Runnable catalogChanged) {
    try {
      for (long polls = 1; !stopped.await(PERIOD.toMillis(), TimeUnit.MILLISECONDS); polls++) {
        try {
          poll(polls % POLLS_A_RETRY == 0, catalogChanged);
        } catch (RuntimeException | Error e) {
          log.error("A reload failed; what was serving goes on", e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void poll(boolean retry, Runnable catalogChanged) {
    Deployment before = deployments.current();
    boolean plugins = folders.poll();
    boolean settings =
        settingsFiles.changedTo(Settings.stamps(startup.options(), startup.environment()));
    boolean readable = !settingsFiles.isMoving();
    if (!plugins
        && !settings
        && !(retry && readable && (before.frozen() || before.sources().areStale()))) {
      return;
    }
    Reload reload = new Reload(deployer, folders, before);
    Deployment next = readable ? reload.afresh() : reload.underLastSettings();
    if (!plugins
        && !settings
        && next.frozen()
        && before.frozen()
        && next.shelf().plugins().equals(before.shelf().plugins())
        && next.settings().hasApiOf(before.settings())) {
      return;
    }
    folders.settle(next.shelf());
    deployments.install(next);
    count(before, next, settings);
    report(before, next, reload.warnings());
    // What a token may see changes with its rights, too.
    if (!next.catalog().listsAs(before.catalog()) || !next.settings().hasApiOf(before.settings())) {
      catalogChanged.run();
    }
    // The old services end first, so that two versions never keep one schedule.
    lacking(before, next).forEach(Plugin::stopServices);
    lacking(next, before).forEach(Plugin::startServices);
  }

  private void count(Deployment before, Deployment next, boolean settingsChanged) {
    if (!next.shelf().plugins().equals(before.shelf().plugins())) {
      reloads.count(Reloads.Kind.PLUGINS, true);
    }
    if (!before.shelf().faults().containsAll(next.shelf().faults())) {
      reloads.count(Reloads.Kind.PLUGINS, false);
    }
    if (settingsChanged || next.frozen() != before.frozen()) {
      reloads.count(Reloads.Kind.SETTINGS, !next.frozen());
      if (!next.frozen()) {
        log.info("The settings are loaded. Sources: {}.", next.sources().all().size());
      }
    }
  }

  /** Says each thing once, for as long as it holds. */
  private void report(Deployment before, Deployment next, List<String> warnings) {
    lacking(before, next)
        .forEach(plugin -> log.info("Plugin {} {} is unloaded.", plugin.id(), plugin.version()));
    lacking(next, before)
        .forEach(
            plugin ->
                log.info(
                    "Plugin {} {} is loaded from {}.",
                    plugin.id(),
                    plugin.version(),
                    plugin.origin()));
    warnings.stream()
        .filter(warning -> !reported.contains(warning))
        .forEach(warning -> log.warn("{}", warning));
    reported = Set.copyOf(warnings);
  }

  private static List<Plugin> lacking(Deployment has, Deployment lacks) {
    Set<Plugin> others = Set.copyOf(lacks.shelf().plugins());
    return has.shelf().plugins().stream().filter(plugin -> !others.contains(plugin)).toList();
  }
}
