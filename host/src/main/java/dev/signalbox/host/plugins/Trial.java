package dev.signalbox.host.plugins;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What would come of putting a file in a plugin folder.
 *
 * @param plugin the file's plugin, already closed; null if it would not be loaded
 * @param tools its tools, as clients would see them
 * @param faults what would be wrong with it, or because of it
 */
public record Trial(
    @Nullable Plugin plugin, List<Listing.ToolEntry> tools, List<Shelf.Fault> faults) {
  /**
   * Tries a file beside the plugins of a shelf.
   *
   * @param replaceable whether the file may take the place of a plugin that has its id
   */
  public static Trial of(
      Path file, Shelf shelf, Predicate<Plugin> replaceable, Facilities facilities) {
    Plugin candidate;
    try {
      candidate = PluginFiles.open(file, true, facilities);
    } catch (LoadException e) {
      return new Trial(
          null,
          List.of(),
          List.of(new Shelf.Fault(file.toString(), String.valueOf(e.getMessage()))));
    }
    try {
      List<Admission.Offer> offers = new ArrayList<>();
      for (Plugin plugin : shelf.plugins()) {
        if (!plugin.id().equals(candidate.id()) || !replaceable.test(plugin)) {
          offers.add(new Admission.Offer(plugin.origin(), plugin, null, null));
        }
      }
      List<Shelf.Fault> before =
          shelf.faults().stream()
              .filter(fault -> !fault.origin().equals(candidate.origin()))
              .toList();
      offers.add(new Admission.Offer(candidate.origin(), null, candidate, null));
      Shelf after = Admission.of(offers, Map.of(), List.of());
      boolean admitted = after.plugins().contains(candidate);
      return new Trial(
          admitted ? candidate : null,
          admitted ? after.tools(candidate) : List.of(),
          after.faults().stream().filter(fault -> !before.contains(fault)).toList());
    } finally {
      candidate.close();
    }
  }
}
