package dev.signalbox.api;

import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes a plugin's declarations. It is valid only during {@link SignalPlugin#register}. */
public interface Registry {
  /** What the host gives this plugin. Its {@code http} and {@code start} are for later use. */
  PluginContext context();

  /** Adds a source type that has only the settings common to all sources. */
  void sourceType(String name, Function<SourceContext, Source> factory);

  /**
   * Adds a source type with settings of its own, which stand beside the common ones. The factory
   * does no I/O. If it throws, that source counts as failed and the others serve.
   */
  <S extends Source, C extends Record> void sourceType(
      String name, Class<S> source, Class<C> settings, BiFunction<SourceContext, C, S> factory);

  /** Adds a tool to the catalog. */
  void tool(Tool tool);

  /** Adds an MCP prompt: one user message made from the arguments. */
  <A extends Record> void prompt(
      String name, String description, Class<A> arguments, Function<A, String> message);

  /** Adds a subcommand of {@code signalbox}. */
  void command(Command command);

  /** Adds an HTTP route to {@code serve}. */
  void route(Route route);

  /**
   * Claims top-level sections of the settings file, one for each component of the record. A
   * component with {@code @Default("{}")} may be left out of the file.
   *
   * @return the current values; do not call it while registering
   */
  <C extends Record> Supplier<C> settings(Class<C> sections);

  /**
   * Adds a check to {@code signalbox doctor}. It returns a few words on what is well, or throws a
   * {@link Failure} whose advice is the cure.
   */
  void check(String name, Function<Call, String> check);

  /**
   * Adds work that {@code serve} alone starts, on a thread of its own. It runs until interrupted,
   * and reaches sources through {@link PluginContext#start}.
   */
  void service(Runnable service);

  /** Closes this when the plugin is unloaded, after its calls and services have ended. */
  void onUnload(AutoCloseable resource);
}
