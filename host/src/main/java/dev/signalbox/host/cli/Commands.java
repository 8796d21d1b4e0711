package dev.signalbox.host.cli;

import dev.signalbox.api.Spelling;
import dev.signalbox.api.Tool;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.mcp.Protocol;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.settings.SettingsException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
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
      Example:
        PROMETHEUS_URL=http://localhost:9090 signalbox stdio""",
          Tool.NoArguments.class,
          (_, host, streams) ->
              StdioCommand.run(host.startup().options(), host.startup().secrets(), streams));

  private Commands() {}

  static int run(Options options, Secrets secrets, Streams streams) throws Exception {
    List<String> words = options.rest();
    try (Host host =
        new Host(
            Startup.ofProcess(
                options, secrets, !words.isEmpty() && words.getFirst().equals("serve")))) {
      CommandLine line = new CommandLine(Specs.root(all(host), words)).setExpandAtFiles(false);
      CommandLine.Help.Ansi ansi =
          streams.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF;
      try {
        ParseResult parsed = line.parseArgs(words.toArray(String[]::new));
        while (parsed.hasSubcommand() && !parsed.isUsageHelpRequested()) {
          parsed = parsed.subcommand();
        }
        CommandSpec spec = parsed.commandSpec();
        if (parsed.isVersionHelpRequested()) {
          streams.out().println("signalbox " + Protocol.VERSION);
          return Main.DONE;
        }
        if (!parsed.isUsageHelpRequested() && spec.userObject() instanceof Subcommand command) {
          return command.action().run(bind(command, parsed, host), host, streams);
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
            List.of(ServeCommand.COMMAND, STDIO, ToolsCommand.COMMAND, CallCommand.COMMAND));
    commands.addAll(PluginCommands.ALL);
    for (Plugin plugin : host.shelf().plugins()) {
      plugin.listing().commands().forEach(entry -> commands.add(Subcommand.of(plugin, entry)));
    }
    return commands;
  }

  private static Object bind(Subcommand command, ParseResult parsed, Host host) {
    Map<String, Object> given = new LinkedHashMap<>();
    for (ArgSpec argument : parsed.matchedArgs()) {
      given.put((String) argument.userObject(), argument.getValue());
    }
    return Binder.arguments(
        Shapes.struct(command.arguments().get()),
        given,
        host.startup().clock().instant().truncatedTo(ChronoUnit.MILLIS));
  }

  private static String explain(ParameterException e) {
    CommandSpec spec = e.getCommandLine().getCommandSpec();
    String help = "See " + spec.qualifiedName() + " --help.";
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().getFirst();
      Set<String> known =
          word.startsWith("-") ? spec.optionsMap().keySet() : spec.subcommands().keySet();
      String kind = word.startsWith("-") ? "option" : known.isEmpty() ? "argument" : "command";
      return "\""
          + word
          + "\" is not a known "
          + kind
          + ". "
          + Spelling.didYouMean(word, known)
          + help;
    }
    return e.getMessage() + ". " + help;
  }
}
