package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Command;
import dev.signalbox.host.Host;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.plugins.Listing;
import dev.signalbox.host.plugins.Plugin;
import java.util.function.Supplier;

/**
 * A command, built in or from a plugin, whose options are the components of a record.
 *
 * @param description a one-line summary, then any further help
 * @param name one word; or two, for a command within a group
 */
record Subcommand(
    String name, String description, Supplier<Class<? extends Record>> arguments, Action action) {
  interface Action {
    /** The host has found its plugins, and is not started. */
    int run(Object arguments, Host host, Streams streams) throws Exception;
  }

  interface Typed<A> {
    int run(A arguments, Host host, Streams streams) throws Exception;
  }

  static <A extends Record> Subcommand of(
      String name, String description, Class<A> arguments, Typed<A> action) {
    return new Subcommand(
        name,
        description,
        () -> arguments,
        (bound, host, streams) -> action.run(arguments.cast(bound), host, streams));
  }

  static Subcommand of(Plugin plugin, Listing.CommandEntry entry) {
    Supplier<Command> command =
        () -> requireNonNull(plugin.declarations().commands().get(entry.name()));
    return new Subcommand(
        entry.name(),
        entry.description(),
        () -> command.get().arguments(),
        (bound, host, streams) ->
            (command.get().isStandalone(bound) ? host.startWithoutSettings() : host.start())
                .dispatcher()
                .run(
                    plugin,
                    Caller.OPERATOR,
                    Deadline.never(),
                    streams.progress(),
                    call -> command.get().run(bound, streams, call)));
  }
}
