package dev.signalbox.host.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.host.Host;
import dev.signalbox.host.Startup;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CommandsTest {
  @Test
  void everyBuiltInCommandHasHelpWithExamples() {
    try (Host host = new Host(Startup.ofProcess(Options.parse(List.of()), new Secrets(), false))) {
      List<Subcommand> commands = Commands.all(host);
      assertThat(commands).extracting(Subcommand::name).contains("serve", "doctor", "plugin new");
      for (Subcommand command : commands) {
        List<String> words = List.of(command.name().split(" "));
        CommandLine line = new CommandLine(Specs.root(commands, words, 0));
        for (String word : words) {
          line = line.getSubcommands().get(word);
        }
        assertThat(line.getUsageMessage(CommandLine.Help.Ansi.OFF))
            .startsWith("Usage: signalbox " + command.name())
            .containsPattern("Examples:\n.*signalbox ");
      }
    }
  }
}
