package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.cli.Finding.Area;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Tries everything that {@code serve} would need, and goes on past each fault as far as it can. */
final class Examination {
  private static final int AT_ONCE = 32;

  private final Host host;
  private final Progress progress;
  private final List<Finding> findings = new ArrayList<>();

  Examination(Host host, Progress progress) {
    this.host = host;
    this.progress = progress;
  }

  List<Finding> run() {
    List<Plugin> plugins = plugins();
    try {
      host.start();
    } catch (SettingsException e) {
      findings.add(
          Finding.fault(
              Area.SETTINGS,
              "file",
              String.valueOf(e.getMessage()),
              "Mend this and run doctor again; nothing that needs the settings was checked."));
      return sorted();
    }
    Settings settings = host.deployment().settings();
    settings(settings, plugins);
    findings.addAll(AccessTrial.run(host));
    contact(plugins.stream().filter(plugin -> sections(settings, plugin)).toList());
    return sorted();
  }

  static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private List<Finding> sorted() {
    return findings.stream().sorted(Comparator.comparing(Finding::area)).toList();
  }

  /** Loads each plugin's code, which other commands put off until it is used. */
  private List<Plugin> plugins() {
    List<Plugin> loaded = new ArrayList<>();
    List<Shelf.Fault> faults = new ArrayList<>(host.shelf().faults());
    for (Plugin plugin : host.shelf().plugins()) {
      try {
        plugin.declarations();
        loaded.add(plugin);
      } catch (LoadException e) {
        faults.add(new Shelf.Fault(plugin.origin(), String.valueOf(e.getMessage())));
      }
    }
    findings.add(
        Finding.ok(
            Area.PLUGINS,
            loaded.size() + " loaded",
            loaded.stream().map(Plugin::id).collect(joining(", "))));
    for (Shelf.Fault fault : faults) {
      findings.add(
          Finding.fault(
              Area.PLUGINS,
              new File(fault.origin()).getName(),
              fault.toString(),
              "Mend or replace the file, or take it out of the folder."));
    }
    return loaded;
  }

  private void settings(Settings settings, List<Plugin> plugins) {
    Startup startup = host.startup();
    Path place = Settings.locate(startup.options(), startup.environment());
    findings.add(
        Finding.ok(
            Area.SETTINGS,
            "file",
            settings.file() != null
                ? place.toString()
                : startup.options().demo()
                    ? "None is read for --demo."
                    : "There is none at " + place + ", so the defaults hold."));
    for (String skipped :
        settings.unclaimed(
            host.shelf().plugins().stream()
                .flatMap(plugin -> plugin.listing().sections().stream())
                .toList())) {
      findings.add(
          Finding.warning(
              Area.SETTINGS, "section", skipped, "Install its plugin, or remove the section."));
    }
    if (host.deployment().catalog().tools(Caller.OPERATOR).isEmpty()) {
      findings.add(
          Finding.fault(
              Area.SETTINGS,
              "tools",
              "The catalog is empty.",
              plugins.isEmpty()
                  ? "Put a plugin in the plugin folder."
                  : "Loosen tools.include or tools.exclude."));
    }
    if (host.deployment().sources().all().isEmpty()) {
      findings.add(
          Finding.fault(
              Area.SOURCES,
              "none",
              "No source is configured, so tools have nothing to read.",
              "List one under sources: in " + place + ", set <TYPE>_URL, or try --demo."));
    }
  }

  /** Binds a plugin's sections as strictly as {@code serve} does, and says whether they fit. */
  private boolean sections(Settings settings, Plugin plugin) {
    try {
      plugin.declarations().sections().forEach(type -> settings.root().bind(type));
      return true;
    } catch (SettingsException e) {
      findings.add(
          Finding.fault(
              Area.SETTINGS,
              plugin.id(),
              String.valueOf(e.getMessage()),
              "Mend this and run doctor again; serve does not start until then."));
      return false;
    }
  }

  /** Runs the probes and the plugins' checks together, so that a silent backend is awaited once. */
  private void contact(List<Plugin> plugins) {
    List<Supplier<Finding>> trials = new ArrayList<>();
    host.deployment()
        .sources()
        .all()
        .forEach(source -> trials.add(() -> SourceTrial.run(host, source)));
    for (Plugin plugin : plugins) {
      plugin
          .declarations()
          .checks()
          .forEach((name, check) -> trials.add(() -> check(plugin, name, check)));
    }
    AtomicInteger done = new AtomicInteger();
    progress.report(0, trials.size(), "Checking sources");
    findings.addAll(
        host.dispatcher()
            .run(
                Caller.OPERATOR,
                Deadline.never(),
                call ->
                    call
                        .each(
                            trials,
                            AT_ONCE,
                            trial -> {
                              Finding finding = trial.get();
                              progress.report(
                                  done.incrementAndGet(), trials.size(), "Checking sources");
                              return finding;
                            })
                        .stream()
                        .map(Attempt::get)
                        .toList()));
  }

  private Finding check(Plugin plugin, String name, Function<Call, String> check) {
    Deadline deadline = Deadline.after(host.deployment().settings().limits().callTimeout());
    try {
      return Finding.ok(
          Area.CHECKS,
          name,
          requireNonNullElse(
              host.dispatcher().run(plugin, Caller.OPERATOR, deadline, Progress.NONE, check), ""));
    } catch (Failure failure) {
      return Finding.fault(Area.CHECKS, name, failure.what(), failure.advice());
    }
  }
}
