package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Describes the commands to picocli. Every value stays text until the binder reads it. */
final class Specs {
  private static final String ABOUT =
      "Serves metrics, logs, traces and alerts to agents as one MCP catalog.";

  private Specs() {}

  /** Only the commands among the words get their options, since reading those may load a plugin. */
  static CommandSpec root(List<Subcommand> commands, Collection<String> words) {
    CommandSpec root =
        described(
            CommandSpec.create().name("signalbox"), ABOUT + "\nExample:\n  signalbox serve --demo");
    root.addOption(
        OptionSpec.builder("--version").versionHelp(true).description("Show the version.").build());
    for (Subcommand command : commands) {
      String[] path = command.name().split(" ");
      CommandSpec parent = root;
      if (path.length > 1) {
        if (!root.subcommands().containsKey(path[0])) {
          String members =
              commands.stream()
                  .map(Subcommand::name)
                  .filter(name -> name.startsWith(path[0] + " "))
                  .collect(joining(", "));
          root.addSubcommand(
              path[0], described(CommandSpec.create(), "The commands " + members + "."));
        }
        parent = requireNonNull(root.subcommands().get(path[0])).getCommandSpec();
      }
      // Built-in commands come first, so a plugin cannot take the name of one.
      if (!parent.subcommands().containsKey(path[path.length - 1])) {
        CommandSpec spec =
            described(CommandSpec.wrapWithoutInspection(command), command.description());
        if (words.contains(path[0])) {
          addArguments(spec, command);
        }
        parent.addSubcommand(path[path.length - 1], spec);
      }
    }
    return root;
  }

  private static CommandSpec described(CommandSpec spec, String description) {
    List<String> lines = description.strip().replace("%", "%%").lines().toList();
    spec.usageMessage()
        .description(lines.getFirst())
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(100)
        .footerHeading(lines.size() > 1 ? "%n" : "")
        .footer(lines.stream().skip(1).toArray(String[]::new));
    return spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
  }

  private static void addArguments(CommandSpec spec, Subcommand command) {
    // A query may start with a minus sign, and a time such as -30m does.
    spec.parser().posixClusteredShortOptionsAllowed(false);
    for (Field field : Shapes.struct(command.arguments().get()).fields()) {
      boolean list = field.shape() instanceof Shape.ListOf;
      String label =
          field.shape() instanceof Shape.Choice choice
              ? String.join("|", choice.constants().keySet())
              : field.key().toUpperCase(Locale.ROOT);
      boolean flag = field.shape() == Shape.Scalar.BOOLEAN;
      String help =
          (requireNonNullElse(field.doc(), "")
                  + (field.fallback() == null || flag || list
                      ? ""
                      : " (default: " + field.fallback() + ")"))
              .replace("%", "%%");
      Class<?> type = flag ? boolean.class : list ? List.class : String.class;
      ArgSpec argument =
          field.role() == Field.Role.POSITIONAL
              ? PositionalParamSpec.builder()
                  .index(spec.positionalParameters().size() + (list ? "..*" : ""))
                  .arity(list ? "0..*" : field.required() ? "1" : "0..1")
                  .required(field.required())
                  .type(type)
                  .paramLabel(label)
                  .description(help)
                  .userObject(field.key())
                  .build()
              : OptionSpec.builder("--" + field.key().replace('_', '-'))
                  .required(field.required())
                  .type(type)
                  .paramLabel(label)
                  .completionCandidates(
                      field.shape() instanceof Shape.Choice choice
                          ? choice.constants().keySet()
                          : null)
                  .description(help)
                  .userObject(field.key())
                  .build();
      spec.add(argument);
    }
    // Options has taken these from the arguments already; they are here for the help.
    spec.addOption(path("--config", "FILE", "The settings file."));
    spec.addOption(
        path("--env-file", "FILE", "A file of NAME=value lines to add to the environment."));
    spec.addOption(
        path("--plugins", "DIR", "A folder of plugins to load beside the bundled ones."));
    spec.addOption(
        OptionSpec.builder("--demo")
            .type(boolean.class)
            .description("Use a synthetic incident in place of real sources.")
            .build());
  }

  private static OptionSpec path(String name, String label, String help) {
    return OptionSpec.builder(name).type(File.class).paramLabel(label).description(help).build();
  }
}
