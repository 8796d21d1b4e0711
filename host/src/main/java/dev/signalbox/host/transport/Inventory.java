package dev.signalbox.host.transport;

import static dev.signalbox.host.json.JsonText.object;

import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code /api/plugins}: the plugins as far as a caller may use them, with no path of this machine.
 */
final class Inventory {
  private Inventory() {}

  static Map<String, Object> of(Dispatcher dispatcher, Caller caller) {
    Deployment deployment = dispatcher.deployment();
    Shelf shelf = deployment.shelf();
    List<Object> plugins = new ArrayList<>();
    for (Plugin plugin : shelf.plugins()) {
      List<String> tools = tools(deployment.catalog(), plugin, caller);
      if (!tools.isEmpty()
          || (caller.tools() == null
              && tools(deployment.catalog(), plugin, Caller.OPERATOR).isEmpty())) {
        plugins.add(object("id", plugin.id(), "version", plugin.version(), "tools", tools));
      }
    }
    // A fault's reason may name any tool or source, so a limited token is shown none.
    List<Shelf.Fault> faults = caller.seesAll() ? shelf.faults() : List.of();
    return object(
        "plugins",
        plugins,
        "faults",
        faults.stream()
            .map(
                fault ->
                    object(
                        "origin", withoutFolders(fault.origin(), shelf),
                        "reason",
                            withoutFolders(dispatcher.secrets().strike(fault.reason()), shelf)))
            .toList());
  }

  private static List<String> tools(Catalog catalog, Plugin plugin, Caller caller) {
    return catalog.tools(caller).stream()
        .filter(entry -> entry.plugin().id().equals(plugin.id()))
        .map(entry -> entry.listed().name())
        .toList();
  }

  private static String withoutFolders(String text, Shelf shelf) {
    // The plugins' own folders go by name, since they may hold spaces or be relative.
    String known =
        Stream.concat(
                shelf.plugins().stream().map(Plugin::origin),
                shelf.faults().stream().map(Shelf.Fault::origin))
            .map(origin -> origin.substring(0, origin.lastIndexOf('/') + 1))
            .filter(folder -> folder.length() > 1)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .reduce(text, (shorter, folder) -> shorter.replace(folder, ""));
    return known.replaceAll("(?<![\\w/])/(?:[^\\s/]++/)++(?=[^\\s/]+\\.\\w)", "");
  }
}
