package dev.signalbox.host.plugins;

import dev.signalbox.api.Answer;
import dev.signalbox.api.SignalPlugin;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.yaml.HttpTool;
import dev.signalbox.host.yaml.YamlFile;
import dev.signalbox.host.yaml.YamlTool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A plugin in a YAML file. */
final class YamlPlugin {
  private YamlPlugin() {}

  static Plugin open(Path file, Facilities facilities) {
    YamlFile yaml;
    try {
      yaml = YamlFile.read(file);
    } catch (SettingsException e) {
      throw new LoadException(String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      throw new LoadException("it is too deeply nested");
    }
    at(yaml.place(), () -> Signatures.name("plugin", yaml.id()));
    Map<String, YamlTool> tools = new HashMap<>();
    List<Listing.ToolEntry> entries = new ArrayList<>();
    List<Tool> requests = new ArrayList<>();
    for (YamlTool tool : yaml.tools()) {
      entries.add(at(tool.heading().place("name"), () -> entry(tool, tools)));
      if (tool instanceof HttpTool request) {
        requests.add(request.tool());
      }
    }
    // A plugin that only calls other tools has no backend of its own.
    List<String> types = requests.isEmpty() ? List.of() : List.of(yaml.id());
    SignalPlugin provider =
        registry -> {
          types.forEach(
              type ->
                  registry.sourceType(
                      type,
                      HttpTool.Backend.class,
                      SourceType.NoSettings.class,
                      (context, _) -> new HttpTool.Backend(context.http(), context.cleaner())));
          requests.forEach(registry::tool);
        };
    return new Plugin(
        new Plugin.Label(yaml.id(), yaml.version(), file.toString()),
        new Plugin.Present(provider),
        new Listing(entries, List.of(), List.of(), types, List.of()),
        tools,
        facilities);
  }

  private static Listing.ToolEntry entry(YamlTool tool, Map<String, YamlTool> known) {
    YamlTool.Heading heading = tool.heading();
    if (known.put(Signatures.name("tool", heading.name()), tool) != null) {
      throw new LoadException("it has the tool " + heading.name() + " twice");
    }
    return tool instanceof HttpTool request
        ? Signatures.of(request.tool(), heading.arguments())
        // Links gives it the kind, the source and the result of its target.
        : Signatures.of(
            Tool.reading(heading.name(), heading.description())
                .of(YamlTool.Given.class, Text.class, (_, _) -> Answer.text("")),
            heading.arguments());
  }

  private static <T> T at(String place, Supplier<T> check) {
    try {
      return check.get();
    } catch (LoadException e) {
      throw new LoadException(place + ": " + e.getMessage());
    }
  }
}
