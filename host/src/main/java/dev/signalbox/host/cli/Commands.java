package dev.signalbox.host.cli;

import dev.signalbox.api.Spelling;
import dev.signalbox.api.Tool;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.mcp.Protocol;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.settings.SettingsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Finds the command that was asked for, parses its arguments and runs it. */
final class Commands {
  private static final Subcommand STDIO =
      Subcommand.of(
          "stdio",
          """
      Serve the reading tools as MCP on standard input and output (also: mcp).
      Examples:
        signalbox stdio --demo
        signalbox stdio --config signalbox.yaml --env-file .env""",
          Tool.NoArguments.class,
          (_, host, streams) ->
              StdioCommand.run(host.startup().options(), host.startup().secrets(), streams));

  private Commands() {}

  static int run(Options options, Secrets secrets, Streams streams) throws Exception {
    List<String> words = plain(options.rest());
    try (Host host =
        new Host(
            Startup.ofProcess(
                options, secrets, !words.isEmpty() && words.getFirst().equals("serve")))) {
      CommandLine line =
          new CommandLine(Specs.root(all(host), words, streams.width())).setExpandAtFiles(false);
      CommandLine.Help.Ansi ansi =
          streams.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF;
      try {
        ParseResult parsed = line.parseArgs(words.toArray(String[]::new));
        while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
          parsed = parsed.subcommand();
        }
        CommandSpec spec = parsed.commandSpec();
        if (!spec.subcommands().isEmpty() && !parsed.unmatched().isEmpty()) {
          // Asking for help makes the parser lenient, but there is none for a misspelt command.
          throw new CommandLine.UnmatchedArgumentException(spec.commandLine(), parsed.unmatched());
        }
        if (parsed.isVersionHelpRequested()) {
          streams.out().println("signalbox " + Protocol.VERSION);
          return Main.DONE;
        }
        if (!parsed.isUsageHelpRequested() && spec.userObject() instanceof Subcommand command) {
          return command.action().run(Flags.bind(command, parsed, host.startup()), host, streams);
        }
        spec.commandLine()
            .usage(parsed.isUsageHelpRequested() ? streams.out() : streams.err(), ansi);
        return parsed.isUsageHelpRequested() ? Main.DONE : Main.USAGE;
      } catch (ParameterException e) {
        throw new SettingsException(explain(e));
      }
    }
  }

  static List<Subcommand> all(Host host) {
    List<Subcommand> commands =
        new ArrayList<>(
            List.of(
                ServeCommand.COMMAND,
                STDIO,
                ToolsCommand.COMMAND,
                CallCommand.COMMAND,
                DoctorCommand.COMMAND));
    commands.addAll(PluginCommands.ALL);
    for (Plugin plugin : host.shelf().plugins()) {
      plugin.listing().commands().forEach(entry -> commands.add(Subcommand.of(plugin, entry)));
    }
    commands.add(Completion.COMMAND);
    return commands;
  }

  /** Spells out the other ways to ask for a command or its help. */
  private static List<String> plain(List<String> words) {
    List<String> plain = new ArrayList<>(words);
    if (!plain.isEmpty() && plain.getFirst().equals("help")) {
      plain.removeFirst();
      plain.add("--help");
    }
    if (!plain.isEmpty() && plain.getFirst().equals("mcp")) {
      plain.set(0, "stdio");
    }
    return plain;
  }

  private static String explain(ParameterException e) {
    CommandSpec spec = e.getCommandLine().getCommandSpec();
    String help = "See " + spec.qualifiedName() + " --help.";
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().getFirst();
      Set<String> known =
          word.startsWith("-") ? spec.optionsMap().keySet() : spec.subcommands().keySet();
      if (known.isEmpty()) {
        return "\""
            + word
            + "\" is one argument too many. Put a value that has spaces in quotes. "
            + help;
      }
      return "\""
          + word
          + "\" is not a known "
          + (word.startsWith("-") ? "option. " : "command. ")
          + Spelling.didYouMean(word, known)
          + help;
    }
    return e.getMessage() + ". " + help;
  }
}
