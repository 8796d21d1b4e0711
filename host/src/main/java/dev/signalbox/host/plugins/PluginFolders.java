package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.settings.Settling;
import dev.signalbox.host.settings.Stamp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The plugin folders, and what has been loaded from them. They are polled, since a network or
 * container mount sends no events. One thread uses it at a time.
 */
public final class PluginFolders {
  private static final Duration USUAL_LOAD = Duration.ofSeconds(1);

  private final boolean whole;
  private final Facilities facilities;
  private final List<Slot> builtIn = new ArrayList<>();
  private final Map<Path, Map<Path, Slot>> folders = new LinkedHashMap<>();
  private final Set<Path> unreadable = new LinkedHashSet<>();
  private final Map<Path, Settling<Stamp>> stamps = new HashMap<>();

  /**
   * Opens every plugin, or throws a {@link SettingsException} for a folder that cannot be read.
   *
   * @param whole whether to load all of each now, from a private copy, so that it can be replaced
   */
  public PluginFolders(
      Map<String, SignalPlugin> present, List<Path> paths, boolean whole, Facilities facilities) {
    this.whole = whole;
    this.facilities = facilities;
    for (Path folder : paths) {
      List<Path> files = PluginFiles.in(folder);
      if (files == null) {
        throw new SettingsException(
            folder
                + (folder.toFile().isFile()
                    ? ": this is a file. Give --plugins the folder that it is in."
                    : ": this plugin folder is missing or cannot be read."));
      }
      Map<Path, Slot> slots = new TreeMap<>();
      for (Path file : files) {
        slots.put(file, new Slot(file.toString()));
      }
      folders.put(folder, slots);
    }
    present.forEach(
        (id, provider) -> {
          builtIn.add(new Slot(provider.getClass().getName()));
          builtIn
              .getLast()
              .load(() -> PluginFiles.ready(Plugin.of(id, provider, facilities), true));
        });
    for (Map<Path, Slot> slots : folders.values()) {
      slots.forEach(
          (file, slot) -> {
            if (whole) {
              stamps.put(file, new Settling<>(Stamp.of(file)));
              var _ = slot.begin(() -> open(file));
            } else {
              slot.load(() -> open(file));
            }
          });
    }
    for (Slot slot : slots()) {
      slot.collect(true);
    }
  }

  /** Looks at the folders once, and says whether there is something new to {@link #arrange}. */
  public boolean poll() {
    boolean changed = false;
    List<CompletableFuture<Plugin>> begun = new ArrayList<>();
    for (Map.Entry<Path, Map<Path, Slot>> folder : folders.entrySet()) {
      List<Path> files = PluginFiles.in(folder.getKey());
      changed |=
          files == null ? unreadable.add(folder.getKey()) : unreadable.remove(folder.getKey());
      if (files != null) {
        changed |= look(Set.copyOf(files), folder.getValue(), begun);
      }
    }
    // Files that changed together are then swapped together, as when a plugin's file is renamed.
    CompletableFuture.allOf(begun.toArray(CompletableFuture[]::new))
        .exceptionally(_ -> null)
        .completeOnTimeout(null, USUAL_LOAD.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    for (Slot slot : slots()) {
      changed |= slot.collect(false);
    }
    return changed;
  }

  private boolean look(
      Set<Path> files, Map<Path, Slot> slots, List<CompletableFuture<Plugin>> begun) {
    boolean removed = false;
    files.forEach(file -> slots.computeIfAbsent(file, _ -> new Slot(file.toString())));
    for (Path file : List.copyOf(slots.keySet())) {
      boolean listed = files.contains(file);
      if (!stamps
          .computeIfAbsent(file, _ -> new Settling<>(Stamp.UNKNOWN))
          .changedTo(listed ? Stamp.of(file) : Stamp.ABSENT)) {
        continue;
      }
      if (listed) {
        begun.add(requireNonNull(slots.get(file)).begin(() -> open(file)));
      } else {
        requireNonNull(slots.remove(file)).drop();
        stamps.remove(file);
        removed = true;
      }
    }
    return removed;
  }

  /**
   * The shelf that the folders would make now. Nothing changes until it is {@link #settle settled}.
   *
   * @param objection why a candidate cannot serve, if it cannot
   */
  public Shelf arrange(Function<Plugin, Optional<String>> objection) {
    List<Admission.Offer> offers = new ArrayList<>();
    Map<String, String> refused = new HashMap<>();
    for (Slot slot : slots()) {
      Admission.Offer offer = slot.offer();
      offers.add(offer);
      Optional<String> reason =
          offer.candidate() == null ? Optional.empty() : objection.apply(offer.candidate());
      if (reason.isPresent()) {
        refused.put(offer.origin(), reason.get());
      }
    }
    List<Shelf.Fault> faults = new ArrayList<>();
    for (Path folder : unreadable) {
      faults.add(
          new Shelf.Fault(
              folder.toString(),
              "keeps what was loaded from it",
              "the folder is missing or cannot be read"));
    }
    return Admission.of(offers, refused, faults);
  }

  /** Notes that this shelf serves from now on. */
  public void settle(Shelf shelf) {
    Set<Plugin> admitted = Set.copyOf(shelf.plugins());
    for (Slot slot : slots()) {
      slot.settle(admitted);
    }
  }

  /** Closes the plugins that never came to serve. */
  public void close() {
    slots().forEach(Slot::drop);
  }

  private Plugin open(Path file) {
    return PluginFiles.open(file, whole, facilities);
  }

  private List<Slot> slots() {
    List<Slot> all = new ArrayList<>(builtIn);
    for (Map<Path, Slot> slots : folders.values()) {
      all.addAll(slots.values());
    }
    return all;
  }
}
