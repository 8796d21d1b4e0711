package dev.signalbox.host.plugins;

import dev.signalbox.api.Sparse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a plugin offers, as data. A jar that carries its listing is not loaded until it is used.
 *
 * @param sections its top-level keys in the settings
 */
public record Listing(
    List<ToolEntry> tools,
    List<PromptEntry> prompts,
    List<CommandEntry> commands,
    List<String> sourceTypes,
    List<String> sections) {
  public record ToolEntry(
      String name,
      String description,
      boolean acting,
      Map<String, Object> inputSchema,
      @Sparse @Nullable Map<String, Object> outputSchema) {}

  public record PromptEntry(String name, String description, List<PromptArgument> arguments) {}

  public record PromptArgument(
      String name, @Sparse @Nullable String description, boolean required) {}

  public record CommandEntry(String name, String description) {}

  /** Everything here that no other plugin may also have, each as its kind and name. */
  public List<String> claims() {
    List<String> claims = new ArrayList<>();
    tools.forEach(tool -> claims.add("tool " + tool.name()));
    prompts.forEach(prompt -> claims.add("prompt " + prompt.name()));
    commands.forEach(command -> claims.add("command " + command.name()));
    sourceTypes.forEach(type -> claims.add("source type " + type));
    sections.forEach(section -> claims.add("settings section " + section));
    return claims;
  }
}
