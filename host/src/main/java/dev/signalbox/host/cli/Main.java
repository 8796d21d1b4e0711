package dev.signalbox.host.cli;

import dev.signalbox.api.Failure;
import dev.signalbox.host.Host;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.Options;
import dev.signalbox.host.settings.SettingsException;
import java.util.List;

/** Starts the process. */
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;

  private Main() {}

  public static void main(String[] arguments) {
    Secrets secrets = new Secrets();
    Streams streams = Streams.claim(secrets);
    int status;
    try {
      status = run(List.of(arguments), secrets, streams);
    } catch (Throwable thrown) {
      status = report(thrown);
    }
    streams.progress().erase();
    streams.out().flush();
    // Not a return: a plugin may have left a thread that would keep the process alive.
    System.exit(status);
  }

  private static int run(List<String> arguments, Secrets secrets, Streams streams)
      throws Exception {
    Options options = Options.parse(arguments);
    List<String> words = options.rest();
    if (words.equals(List.of("stdio")) || words.equals(List.of("mcp"))) {
      return StdioCommand.run(options, secrets, streams);
    }
    if (words.size() == 2 && words.getFirst().equals(Completion.ASK)) {
      Completion.candidates(words.getLast(), secrets).forEach(streams.out()::println);
      return DONE;
    }
    return Commands.run(options, secrets, streams);
  }

  /** Prints why the command ended, and gives its exit status. */
  static int report(Throwable thrown) {
    if (thrown instanceof SettingsException) {
      System.err.println("signalbox: " + thrown.getMessage());
      return USAGE;
    }
    Failure failure = Faults.of(thrown);
    System.err.println(failure.getMessage());
    return status(failure.kind());
  }

  static int status(Failure.Kind kind) {
    return kind == Failure.Kind.INVALID_ARGUMENT ? USAGE : FAILED;
  }

  /** Starts a host, and tells the operator what it should know. */
  static Host start(Host host) {
    host.start().warnings().forEach(warning -> System.err.println("signalbox: " + warning));
    return host;
  }
}
