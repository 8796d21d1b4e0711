package dev.signalbox.host.plugins;

import dev.signalbox.api.Call;
import dev.signalbox.api.Command;
import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Registry;
import dev.signalbox.api.Route;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceContext;
import dev.signalbox.api.Tool;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.settings.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** What one plugin registered. It does not change once {@code register} has returned. */
public final class Declarations implements Registry {
  public record Prompt(
      String name,
      String description,
      Class<? extends Record> arguments,
      Function<Object, String> message) {}

  private final Plugin plugin;
  private final PluginContext context;
  private final Facilities facilities;
  private final Map<String, Tool> tools = new LinkedHashMap<>();
  private final Map<String, SourceType> sourceTypes = new LinkedHashMap<>();
  private final Map<String, Prompt> prompts = new LinkedHashMap<>();
  private final Map<String, Command> commands = new LinkedHashMap<>();
  private final Map<String, Function<Call, String>> checks = new LinkedHashMap<>();
  private final List<Route> routes = new ArrayList<>();
  private final List<Class<? extends Record>> sections = new ArrayList<>();
  private final List<Runnable> services = new ArrayList<>();

  Declarations(Plugin plugin, Facilities facilities) {
    this.plugin = plugin;
    this.context = facilities.contextOf(plugin);
    this.facilities = facilities;
  }

  @Override
  public PluginContext context() {
    return context;
  }

  @Override
  public void sourceType(String name, Function<SourceContext, Source> factory) {
    sourceType(
        name, Source.class, SourceType.NoSettings.class, (source, _) -> factory.apply(source));
  }

  @Override
  public <S extends Source, C extends Record> void sourceType(
      String name, Class<S> source, Class<C> settings, BiFunction<SourceContext, C, S> factory) {
    add(
        sourceTypes,
        "source type",
        name,
        new SourceType(
            name,
            source,
            settings,
            (given, values) -> factory.apply(given, settings.cast(values))));
  }

  @Override
  public void tool(Tool tool) {
    add(tools, "tool", tool.name(), tool);
  }

  @Override
  public <A extends Record> void prompt(
      String name, String description, Class<A> arguments, Function<A, String> message) {
    add(
        prompts,
        "prompt",
        name,
        new Prompt(name, description, arguments, bound -> message.apply(arguments.cast(bound))));
  }

  @Override
  public void command(Command command) {
    add(commands, "command", command.name(), command);
  }

  @Override
  public void route(Route route) {
    routes.add(route);
  }

  @Override
  public <C extends Record> Supplier<C> settings(Class<C> type) {
    sections.add(type);
    return () -> {
      plugin.refuseWhileRegistering("its settings");
      return facilities.settings(plugin, type);
    };
  }

  @Override
  public void check(String name, Function<Call, String> check) {
    checks.put(name, check);
  }

  @Override
  public void service(Runnable service) {
    services.add(service);
  }

  @Override
  public void onUnload(AutoCloseable resource) {
    plugin.closeFirst(resource);
  }

  public Map<String, Tool> tools() {
    return tools;
  }

  public Map<String, SourceType> sourceTypes() {
    return sourceTypes;
  }

  public Map<String, Prompt> prompts() {
    return prompts;
  }

  public Map<String, Command> commands() {
    return commands;
  }

  public Map<String, Function<Call, String>> checks() {
    return checks;
  }

  public List<Route> routes() {
    return routes;
  }

  public List<Class<? extends Record>> sections() {
    return sections;
  }

  List<Runnable> services() {
    return services;
  }

  Listing listing() {
    return new Listing(
        tools.values().stream().map(Signatures::of).toList(),
        prompts.values().stream().map(Declarations::entry).toList(),
        commands.values().stream()
            .map(command -> new Listing.CommandEntry(command.name(), command.description()))
            .toList(),
        List.copyOf(sourceTypes.keySet()),
        sections.stream().flatMap(type -> Section.keys(type).stream()).toList());
  }

  private static Listing.PromptEntry entry(Prompt prompt) {
    return new Listing.PromptEntry(
        prompt.name(),
        prompt.description(),
        Shapes.struct(prompt.arguments()).fields().stream()
            .map(field -> new Listing.PromptArgument(field.key(), field.doc(), field.required()))
            .toList());
  }

  private static <T> void add(Map<String, T> known, String kind, String name, T value) {
    if (known.putIfAbsent(Signatures.name(kind, name), value) != null) {
      throw new LoadException("it registers the " + kind + " " + name + " twice");
    }
  }
}
