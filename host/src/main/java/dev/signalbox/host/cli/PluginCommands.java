package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Positional;
import dev.signalbox.api.Tool;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.plugins.Listing;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.plugins.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code signalbox plugin new}, {@code check} and {@code list}. */
final class PluginCommands {
  record New(
      @Positional @Doc("The plugin's name: lower-case letters, digits and dashes.") String name,
      @Doc("Write a YAML plugin, which needs no build.") @Default("false") boolean yaml) {}

  record Check(@Positional @Doc("The plugin's .jar or .yaml file.") String file) {}

  static final List<Subcommand> ALL =
      List.of(
          Subcommand.of(
              "plugin new",
              """
          Write a working plugin into a new folder.
          Examples:
            signalbox plugin new rabbitmq --yaml
            signalbox plugin new rabbitmq""",
              New.class,
              PluginCommands::create),
          Subcommand.of(
              "plugin check",
              """
          Say what is wrong with a plugin before it is deployed. This runs its code.
          Examples:
            signalbox plugin check rabbitmq.yaml
            signalbox plugin check target/plugin/rabbitmq.jar --plugins /etc/signalbox/plugins""",
              Check.class,
              PluginCommands::check),
          Subcommand.of(
              "plugin list",
              """
          List the plugins with their versions and tools, and those that do not load.
          Examples:
            signalbox plugin list
            signalbox plugin list --plugins /etc/signalbox/plugins""",
              Tool.NoArguments.class,
              PluginCommands::list));

  private PluginCommands() {}

  private static int create(New arguments, Host host, Streams streams) {
    Scaffold scaffold = new Scaffold(arguments.name(), host.shelf());
    Path folder = Path.of(arguments.name());
    Path bundled = host.startup().bundled();
    streams
        .out()
        .print(
            arguments.yaml()
                ? scaffold.yaml(folder)
                : scaffold.java(
                    folder,
                    requireNonNull(bundled, "not run from a distribution")
                        .resolve("..")
                        .normalize()));
    return Main.DONE;
  }

  private static int check(Check arguments, Host host, Streams streams) {
    Path file = Path.of(arguments.file());
    Path bundled = host.startup().bundled();
    try (Host whole = asServed(host)) {
      // A bundled plugin gives way only to a file that is written over it.
      Trial trial =
          Trial.of(
              file,
              whole.shelf(),
              plugin -> {
                Path other = Path.of(plugin.origin());
                return bundled == null
                    || !other.startsWith(bundled)
                    || other.endsWith(file.getFileName());
              },
              whole);
      if (trial.plugin() != null) {
        describe(trial.plugin(), trial.tools(), streams);
      }
      if (trial.faults().isEmpty()) {
        streams.out().println("Nothing is wrong with it.");
      }
      return report(trial.faults(), streams);
    }
  }

  private static int list(Tool.NoArguments none, Host host, Streams streams) {
    try (Host whole = asServed(host)) {
      whole
          .shelf()
          .plugins()
          .forEach(plugin -> describe(plugin, whole.shelf().tools(plugin), streams));
      return report(whole.shelf().faults(), streams);
    }
  }

  /** A host that has loaded every plugin in full, and so has met every fault. */
  private static Host asServed(Host host) {
    Startup given = host.startup();
    return new Host(
        new Startup(
            given.options(),
            given.environment(),
            given.secrets(),
            given.clock(),
            given.bundled(),
            given.builtIn(),
            true));
  }

  private static void describe(Plugin plugin, List<Listing.ToolEntry> tools, Streams streams) {
    Listing listing = plugin.listing();
    streams
        .out()
        .println(
            plugin.id() + " " + plugin.version() + "  " + Path.of(plugin.origin()).normalize());
    row("source types", listing.sourceTypes().stream(), streams);
    row(
        "tools",
        tools.stream().map(tool -> tool.name() + (tool.acting() ? " (acting)" : "")),
        streams);
    row("prompts", listing.prompts().stream().map(Listing.PromptEntry::name), streams);
    row("commands", listing.commands().stream().map(Listing.CommandEntry::name), streams);
    row("settings", listing.sections().stream(), streams);
  }

  private static void row(String label, Stream<String> names, Streams streams) {
    String all = names.collect(joining(", "));
    if (!all.isEmpty()) {
      streams.out().println("  " + label + ": " + all);
    }
  }

  private static int report(List<Shelf.Fault> faults, Streams streams) {
    faults.forEach(streams.out()::println);
    return faults.isEmpty() ? Main.DONE : Main.FAILED;
  }
}
