package dev.signalbox.api;

import java.util.function.Predicate;

/**
 * A subcommand of {@code signalbox}, whose options are the components of a record. A {@link Secret}
 * named {@code token} is given as {@code --token-file}, so that it shows in no process list.
 */
public final class Command {
  /** Runs the command. */
  @FunctionalInterface
  public interface Handler<A> {
    /**
     * Does the work, with no deadline but each request's own, and gives the exit status. A thrown
     * {@link Failure} is printed, and exits 2 if it is an invalid argument and 1 otherwise.
     */
    int run(A arguments, Terminal terminal, Call call);
  }

  private final String name;
  private final String description;
  private final Class<? extends Record> arguments;
  private final Handler<Object> handler;
  private final Predicate<Object> standalone;

  private Command(
      String name,
      String description,
      Class<? extends Record> arguments,
      Handler<Object> handler,
      Predicate<Object> standalone) {
    this.name = name;
    this.description = description;
    this.arguments = arguments;
    this.handler = handler;
    this.standalone = standalone;
  }

  /**
   * Declares a command.
   *
   * @param description a one-line summary; lines after it, such as examples, end the command's help
   */
  public static <A extends Record> Command of(
      String name, String description, Class<A> arguments, Handler<A> handler) {
    return new Command(
        name,
        description,
        arguments,
        (bound, terminal, call) -> handler.run(arguments.cast(bound), terminal, call),
        bound -> false);
  }

  /**
   * Says which runs need no settings. Those read no settings file, so that a broken one cannot stop
   * them, and have no source.
   */
  public <A extends Record> Command standaloneWhen(Class<A> type, Predicate<A> test) {
    return new Command(name, description, arguments, handler, bound -> test.test(type.cast(bound)));
  }

  /** Whether a run with these arguments needs no settings. This is the host's to call. */
  public boolean isStandalone(Object bound) {
    return standalone.test(bound);
  }

  /** The word after {@code signalbox}. */
  public String name() {
    return name;
  }

  /** The summary, and any further help. */
  public String description() {
    return description;
  }

  /** The record of its arguments. */
  public Class<? extends Record> arguments() {
    return arguments;
  }

  /** Runs the handler. This is the host's to call. */
  public int run(Object bound, Terminal terminal, Call call) {
    return handler.run(bound, terminal, call);
  }
}
