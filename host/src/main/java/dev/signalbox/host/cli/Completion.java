package dev.signalbox.host.cli;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Positional;
import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.mcp.Messages;
import dev.signalbox.host.plugins.Listing;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.source.Configured;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * {@code signalbox completion}. The shell hands each line back to the program, so that the
 * candidates follow the plugins and sources that are there now.
 */
final class Completion {
  /** The hidden command that takes a line up to the cursor. */
  static final String ASK = "__complete";

  private static final List<String> PATHS = List.of("--config", "--env-file", "--plugins");

  enum Shell {
    BASH,
    ZSH,
    FISH
  }

  record Arguments(@Positional @Doc("Your shell.") Shell shell) {}

  static final Subcommand COMMAND =
      Subcommand.of(
          "completion",
          """
      Print a shell script that completes commands, options, tools and sources.
      Examples:
        source <(signalbox completion bash)
        source <(signalbox completion zsh)
        signalbox completion fish | source""",
          Arguments.class,
          (arguments, _, streams) -> {
            streams.out().print(script(arguments.shell()));
            return Main.DONE;
          });

  private Completion() {}

  /** The words that may end the line. With none, the shell offers files. */
  static List<String> candidates(String line, Secrets secrets) {
    List<String> words = new ArrayList<>(List.of(line.stripLeading().split("\\s+", -1)));
    String begun = words.removeLast();
    if (words.isEmpty() || PATHS.contains(words.getLast())) {
      return List.of();
    }
    words.replaceAll(
        word ->
            word.replaceFirst(
                "^~/", Matcher.quoteReplacement(System.getenv().getOrDefault("HOME", "~") + "/")));
    Options options = Options.parse(words.subList(1, words.size()));
    try (Host host = new Host(Startup.ofProcess(options, secrets, false))) {
      List<String> before = options.rest().stream().dropWhile("help"::equals).toList();
      return next(host, before, begun).filter(word -> word.startsWith(begun)).distinct().toList();
    }
  }

  private static Stream<String> next(Host host, List<String> before, String begun) {
    List<Subcommand> commands = Commands.all(host);
    String typed = before.stream().map(word -> word + " ").collect(joining());
    for (Subcommand command : commands) {
      if (typed.startsWith(command.name() + " ")) {
        return within(command, host, before, begun);
      }
    }
    return commands.stream()
        .map(Subcommand::name)
        .filter(name -> name.startsWith(typed))
        .map(name -> name.substring(typed.length()).split(" ", 2)[0]);
  }

  private static Stream<String> within(
      Subcommand command, Host host, List<String> before, String begun) {
    List<Field> fields = Flags.of(command);
    for (Field field : fields) {
      if (Flags.name(field).equals(before.getLast()) && field.shape() != Shape.Scalar.BOOLEAN) {
        return field.key().equals("source") ? sources(host) : choices(field);
      }
    }
    if (begun.startsWith("-")) {
      return Stream.of(
              fields.stream().map(Flags::name).toList(), PATHS, List.of("--demo", "--help"))
          .flatMap(List::stream);
    }
    if (!List.of(CallCommand.COMMAND, ToolsCommand.COMMAND).contains(command)) {
      return fields.stream()
          .filter(field -> field.role() == Field.Role.POSITIONAL)
          .flatMap(Completion::choices);
    }
    List<Listing.ToolEntry> tools =
        host.shelf().plugins().stream()
            .flatMap(plugin -> plugin.listing().tools().stream())
            .toList();
    return tools.stream()
        .filter(tool -> before.contains(tool.name()))
        .findFirst()
        .map(
            tool ->
                command.equals(CallCommand.COMMAND)
                    ? pairs(tool, host, begun)
                    : Stream.<String>empty())
        .orElseGet(() -> tools.stream().map(Listing.ToolEntry::name));
  }

  private static Stream<String> pairs(Listing.ToolEntry tool, Host host, String begun) {
    Map<?, ?> properties = Messages.child(tool.inputSchema(), "properties");
    if (!begun.contains("=")) {
      return properties.keySet().stream().map(name -> name + "=");
    }
    String name = begun.substring(0, begun.indexOf('='));
    Stream<?> values =
        Messages.child(properties, name).get("enum") instanceof List<?> choices
            ? choices.stream()
            : name.equals("source") ? sources(host) : Stream.empty();
    return values.map(value -> name + "=" + value);
  }

  private static Stream<String> choices(Field field) {
    return field.shape() instanceof Shape.Choice choice
        ? choice.constants().keySet().stream()
        : Stream.empty();
  }

  private static Stream<String> sources(Host host) {
    return host.start().deployment().sources().all().stream().map(Configured::name);
  }

  private static String script(Shell shell) {
    return switch (shell) {
      case BASH ->
          """
          _signalbox() {
            local line=${COMP_LINE:0:COMP_POINT} word
            COMPREPLY=()
            while IFS= read -r word; do
              if [[ ${line##* } == *=* ]]; then word=${word#*=}; fi
              if [[ $word == *= ]]; then compopt -o nospace; else printf -v word %q "$word"; fi
              COMPREPLY+=("$word")
            done < <("${1/#\\~/$HOME}" __complete "$line" 2>/dev/null)
          }
          complete -o default -F _signalbox signalbox
          """;
      case ZSH ->
          """
          _signalbox() {
            local -a found=(${(f)"$(${~words[1]} __complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
            (( $#found )) || { _files; return }
            compadd -S '' -- ${(M)found:#*=}
            compadd -- ${found:#*=}
          }
          (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
          compdef _signalbox signalbox
          """;
      case FISH ->
          """
          function __signalbox
            set -l found (signalbox __complete (commandline -cp) 2>/dev/null)
            if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path (commandline -ct); end
          end
          complete -c signalbox -f -a '(__signalbox)'
          """;
    };
  }
}
