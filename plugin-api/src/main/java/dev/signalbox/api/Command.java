package dev.signalbox.api;

/** A subcommand of {@code signalbox}, whose options are the components of a record. */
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

  private Command(
      String name, String description, Class<? extends Record> arguments, Handler<Object> handler) {
    this.name = name;
    this.description = description;
    this.arguments = arguments;
    this.handler = handler;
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
        (bound, terminal, call) -> handler.run(arguments.cast(bound), terminal, call));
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
