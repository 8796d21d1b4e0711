package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Spelling;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.yaml.CallTool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Ties each YAML tool that calls another to its target, whose kind, source and result it takes. */
final class Links {
  private static final String SOURCE = "source";

  private final Map<String, Listing.ToolEntry> listed = new HashMap<>();
  private final Map<String, CallTool> calls = new HashMap<>();
  private final Map<String, Listing.ToolEntry> linked = new HashMap<>();

  Links(List<Plugin> plugins) {
    for (Plugin plugin : plugins) {
      for (Listing.ToolEntry tool : plugin.listing().tools()) {
        listed.put(tool.name(), tool);
        if (plugin.written(tool.name()) instanceof CallTool call) {
          calls.put(tool.name(), call);
        }
      }
    }
  }

  /** The tool as clients see it; throws a {@link LoadException} if it cannot reach its target. */
  Listing.ToolEntry link(String name) {
    List<String> chain = new ArrayList<>(List.of(name));
    Set<String> seen = new HashSet<>(chain);
    for (CallTool call = calls.get(name);
        call != null && !linked.containsKey(chain.getLast());
        call = calls.get(call.target())) {
      chain.add(call.target());
      if (!seen.add(call.target())) {
        throw new LoadException(
            call.heading().place("call")
                + ": these tools call each other in a cycle: "
                + String.join(" → ", chain));
      }
      if (!listed.containsKey(call.target())) {
        throw new LoadException(
            call.heading().place("call")
                + ": no loaded plugin has the tool \""
                + call.target()
                + "\". "
                + Spelling.didYouMean(call.target(), listed.keySet()));
      }
    }
    Listing.ToolEntry tool =
        requireNonNull(linked.getOrDefault(chain.getLast(), listed.get(chain.getLast())));
    for (String caller : chain.reversed().subList(1, chain.size())) {
      tool = join(requireNonNull(calls.get(caller)), requireNonNull(listed.get(caller)), tool);
      linked.put(caller, tool);
    }
    return tool;
  }

  /** Whether all that is wrong with a tool is that a plugin which it needs is not here. */
  boolean dangles(String name) {
    Set<String> seen = new HashSet<>();
    String last = name;
    for (CallTool call = calls.get(last); call != null && seen.add(last); call = calls.get(last)) {
      last = call.target();
    }
    return !listed.containsKey(last);
  }

  private static Listing.ToolEntry join(
      CallTool call, Listing.ToolEntry own, Listing.ToolEntry target) {
    Map<?, ?> offered = properties(target);
    List<String> valid = offered.keySet().stream().map(String::valueOf).toList();
    for (String key : call.gives()) {
      if (!valid.contains(key)) {
        throw new LoadException(
            call.heading().place("with", key)
                + ": "
                + target.name()
                + " has no argument \""
                + key
                + "\". "
                + Spelling.didYouMean(key, valid)
                + "It takes: "
                + (valid.isEmpty() ? "none" : String.join(", ", valid)));
      }
    }
    Map<Object, Object> properties = new LinkedHashMap<>(properties(own));
    List<Object> required = new ArrayList<>(required(own));
    if (offered.containsKey(SOURCE) && !call.gives().contains(SOURCE)) {
      properties.put(SOURCE, offered.get(SOURCE));
    }
    for (Object key : required(target)) {
      if (key.equals(SOURCE) && properties.containsKey(SOURCE)) {
        required.add(SOURCE);
      } else if (!call.alwaysGives(key.toString())) {
        throw new LoadException(
            call.heading().place("with")
                + ": "
                + target.name()
                + " needs the argument \""
                + key
                + "\", so with must always give it");
      }
    }
    return new Listing.ToolEntry(
        own.name(),
        own.description(),
        target.acting(),
        JsonText.object(
            "type",
            "object",
            "properties",
            properties,
            "required",
            required.isEmpty() ? null : required),
        target.outputSchema());
  }

  private static Map<?, ?> properties(Listing.ToolEntry tool) {
    return tool.inputSchema().get("properties") instanceof Map<?, ?> properties
        ? properties
        : Map.of();
  }

  private static List<?> required(Listing.ToolEntry tool) {
    return tool.inputSchema().get("required") instanceof List<?> names ? names : List.of();
  }
}
