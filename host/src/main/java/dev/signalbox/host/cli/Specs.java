package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Shape;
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
      """
      Serves metrics, logs, traces and alerts to agents as one MCP catalog.
      Examples:
        signalbox serve --demo     try it on a synthetic incident
        signalbox doctor           check the settings and every source
        signalbox help COMMAND     a command's options and examples

      Exit status: 0 done, 1 the work failed, 2 bad usage or settings.""";

  private Specs() {}

  /** Only the commands among the words get their options, since reading those may load a plugin. */
  static CommandSpec root(List<Subcommand> commands, Collection<String> words, int columns) {
    CommandSpec root = described(CommandSpec.create().name("signalbox"), ABOUT, columns);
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
              path[0],
              described(
                  CommandSpec.create(),
                  "The commands " + members + ".\nExamples:\n  signalbox help " + command.name(),
                  columns));
        }
        parent = requireNonNull(root.subcommands().get(path[0])).getCommandSpec();
      }
      // Built-in commands come first, so a plugin cannot take the name of one.
      if (!parent.subcommands().containsKey(path[path.length - 1])) {
        CommandSpec spec =
            described(CommandSpec.wrapWithoutInspection(command), command.description(), columns);
        if (words.contains(path[0])) {
          addArguments(spec, command, words);
        }
        parent.addSubcommand(path[path.length - 1], spec);
      }
    }
    return root;
  }

  private static CommandSpec described(CommandSpec spec, String description, int columns) {
    List<String> lines = description.strip().replace("%", "%%").lines().toList();
    spec.usageMessage()
        .description(lines.getFirst())
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(columns == 0 ? 100 : Math.clamp(columns, 55, 110))
        .longOptionsMaxWidth(24)
        .optionListHeading("%n")
        .commandListHeading("%nCommands:%n")
        .parameterListHeading("%n")
        .footerHeading(lines.size() > 1 ? "%n" : "")
        .footer(lines.stream().skip(1).toArray(String[]::new));
    return spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
  }

  private static void addArguments(CommandSpec spec, Subcommand command, Collection<String> words) {
    Flags.of(command)
        .forEach(field -> spec.add(argument(field, spec.positionalParameters().size())));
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
    // A query may start with a minus sign; a misspelt option starts with two.
    spec.parser()
        .posixClusteredShortOptionsAllowed(false)
        .unmatchedOptionsArePositionalParams(
            words.stream()
                .filter(word -> word.matches("--.+"))
                .allMatch(word -> spec.optionsMap().containsKey(word.split("=", 2)[0])));
  }

  private static ArgSpec argument(Field field, int position) {
    boolean list = field.shape() instanceof Shape.ListOf;
    boolean flag = field.shape() == Shape.Scalar.BOOLEAN;
    String help =
        requireNonNullElse(field.doc(), "")
            + (field.fallback() == null || flag || list
                ? ""
                : " Default: " + field.fallback() + ".");
    Class<?> type = flag ? boolean.class : list ? List.class : String.class;
    if (field.role() != Field.Role.POSITIONAL) {
      return OptionSpec.builder(Flags.name(field))
          .required(field.required())
          .type(type)
          .paramLabel(label(field))
          .description(help.replace("%", "%%"))
          .userObject(Flags.key(field))
          .build();
    }
    return PositionalParamSpec.builder()
        .index(position + (list ? "..*" : ""))
        .arity(list ? "0..*" : field.required() ? "1" : "0..1")
        .required(field.required())
        .type(type)
        .paramLabel(field.shape() instanceof Shape.Choice ? label(field) : Flags.name(field))
        .description(help.replace("%", "%%"))
        .userObject(Flags.key(field))
        .build();
  }

  private static String label(Field field) {
    return switch (field.shape()) {
      case Shape.Scalar.SECRET -> "FILE";
      case Shape.Scalar.PATH -> "PATH";
      case Shape.Scalar.TIME -> "TIME";
      case Shape.Scalar.DURATION -> "DURATION";
      case Shape.Choice choice -> String.join("|", choice.constants().keySet());
      default -> field.key().toUpperCase(Locale.ROOT);
    };
  }

  private static OptionSpec path(String name, String label, String help) {
    return OptionSpec.builder(name).type(File.class).paramLabel(label).description(help).build();
  }
}
