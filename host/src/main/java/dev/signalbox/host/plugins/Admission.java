package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNull;

import dev.signalbox.host.yaml.CallTool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides which plugins serve. A name stays with the plugin that is serving it, and otherwise goes
 * to the first that claims it. A candidate that is refused leaves its file's old version in place.
 */
final class Admission {
  /**
   * What one file has to offer.
   *
   * @param serving its version that serves now
   * @param candidate a newer version that has loaded
   * @param fault why its newest version did not load
   */
  record Offer(
      String origin,
      @Nullable Plugin serving,
      @Nullable Plugin candidate,
      @Nullable String fault) {}

  private final List<Offer> offers;
  private final Map<String, String> reasons;
  private final Map<String, Plugin> owners = new HashMap<>();
  private final Map<String, Plugin> chosen = new HashMap<>();

  private Admission(List<Offer> offers, Map<String, String> refused) {
    this.offers = offers;
    reasons = new HashMap<>(refused);
    List<Offer> waiting = new ArrayList<>();
    for (Offer offer : offers) {
      if (offer.serving() != null) {
        seat(offer.origin(), offer.serving());
      }
      if (offer.candidate() != null && !refused.containsKey(offer.origin())) {
        waiting.add(offer);
      }
    }
    // A replacement may give up a name that an earlier candidate wanted.
    int before;
    do {
      before = waiting.size();
      waiting.removeIf(this::admit);
    } while (waiting.size() < before);
  }

  /**
   * Arranges the offers, whose order the shelf keeps.
   *
   * @param refused reasons to refuse a candidate, by its origin
   * @param others further faults to report
   */
  static Shelf of(List<Offer> offers, Map<String, String> refused, List<Shelf.Fault> others) {
    Map<String, String> all = new HashMap<>(refused);
    while (true) {
      Admission admission = new Admission(offers, all);
      Map<String, String> unlinked = admission.unlinked();
      if (unlinked.isEmpty()) {
        return admission.shelf(others);
      }
      all.putAll(unlinked);
    }
  }

  private boolean admit(Offer offer) {
    Plugin candidate = requireNonNull(offer.candidate());
    for (String claim : candidate.claims()) {
      Plugin owner = owners.get(claim);
      if (owner != null && !owner.equals(offer.serving())) {
        reasons.put(offer.origin(), "the " + claim + " is already taken by " + owner.origin());
        return false;
      }
    }
    if (offer.serving() != null) {
      offer.serving().claims().forEach(owners::remove);
    }
    reasons.remove(offer.origin());
    seat(offer.origin(), candidate);
    return true;
  }

  private void seat(String origin, Plugin plugin) {
    chosen.put(origin, plugin);
    for (String claim : plugin.claims()) {
      owners.put(claim, plugin);
    }
  }

  /**
   * The admitted candidates whose tools cannot call their targets. A target that is merely absent
   * costs only the tool that calls it, unless the old version could serve that tool.
   */
  private Map<String, String> unlinked() {
    Map<String, String> unlinked = new HashMap<>();
    Links links = null;
    for (Offer offer : offers) {
      Plugin candidate = offer.candidate();
      if (candidate == null
          || !candidate.isWritten()
          || !candidate.equals(chosen.get(offer.origin()))) {
        continue;
      }
      links = links == null ? new Links(plugins()) : links;
      for (Listing.ToolEntry tool : candidate.listing().tools()) {
        try {
          links.link(tool.name());
        } catch (LoadException e) {
          if (!links.dangles(tool.name()) || served(offer.serving(), tool.name())) {
            unlinked.putIfAbsent(offer.origin(), String.valueOf(e.getMessage()));
          }
        }
      }
    }
    return unlinked;
  }

  private boolean served(@Nullable Plugin old, String tool) {
    return old != null
        && old.claims().contains("tool " + tool)
        && !(old.written(tool) instanceof CallTool call
            && !owners.containsKey("tool " + call.target()));
  }

  private List<Plugin> plugins() {
    List<Plugin> plugins = new ArrayList<>();
    for (Offer offer : offers) {
      Plugin plugin = chosen.get(offer.origin());
      if (plugin != null) {
        plugins.add(plugin);
      }
    }
    return plugins;
  }

  private Shelf shelf(List<Shelf.Fault> others) {
    List<Shelf.Fault> faults = new ArrayList<>(others);
    for (Offer offer : offers) {
      String reason = offer.fault() != null ? offer.fault() : reasons.get(offer.origin());
      if (reason != null) {
        faults.add(
            offer.serving() == null
                ? new Shelf.Fault(offer.origin(), reason)
                : new Shelf.Fault(
                    offer.origin(),
                    "is not loaded, so its version "
                        + offer.serving().version()
                        + " goes on serving",
                    reason));
      }
    }
    return new Shelf(plugins(), owners, faults);
  }
}
