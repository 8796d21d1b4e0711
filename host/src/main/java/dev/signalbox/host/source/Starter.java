package dev.signalbox.host.source;

import dev.signalbox.api.Source;
import dev.signalbox.api.Spelling;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Section;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.settings.SourceSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns settings into sources. Bad settings throw; a fault of the plugin fails only its source. */
public final class Starter {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_. -]{0,63}");

  private final Settings settings;
  private final boolean withEnvironment;
  private final Map<String, Configured> running = new HashMap<>();

  /** Of the running sources, those whose settings and plugin are unchanged are kept as they are. */
  public Starter(Settings settings, boolean withEnvironment, Sources running) {
    this.settings = settings;
    this.withEnvironment = withEnvironment;
    for (Configured source : running.all()) {
      if (source.fault() == null) {
        this.running.put(source.name(), source);
      }
    }
  }

  /** Starts the sources of the files and, if asked, of the environment. */
  public Sources startAll(Shelf shelf) {
    List<Configured> sources = new ArrayList<>();
    try {
      return startAll(shelf, sources);
    } catch (SettingsException e) {
      sources.stream().filter(source -> !running.containsValue(source)).forEach(Configured::close);
      throw e;
    }
  }

  /** Starts and closes a plugin's sources, and says which that works now would not. */
  public Optional<String> rehearse(Plugin plugin) {
    List<String> types = plugin.listing().sourceTypes();
    for (Section section : sections(types)) {
      if (types.contains(String.valueOf(section.values().get("type")))) {
        Configured source = new Launch(section, common(section), plugin, settings.limits()).start();
        source.close();
        if (source.fault() != null && running.containsKey(source.name())) {
          return Optional.of(
              "it cannot start the source \"" + source.name() + "\": " + source.fault());
        }
      }
    }
    return Optional.empty();
  }

  private List<Section> sections(List<String> types) {
    List<Section> sections = new ArrayList<>(settings.sources());
    if (withEnvironment) {
      types.forEach(type -> settings.fromEnvironment(type).ifPresent(sections::add));
    }
    return sections;
  }

  private Sources startAll(Shelf shelf, List<Configured> sources) {
    List<String> types =
        shelf.plugins().stream()
            .flatMap(plugin -> plugin.listing().sourceTypes().stream())
            .toList();
    Map<String, Section> named = new HashMap<>();
    Map<String, String> defaults = new HashMap<>();
    for (Section section : sections(types)) {
      Configured source = start(section, shelf, types);
      sources.add(source);
      Section twin = named.putIfAbsent(source.name(), section);
      if (twin != null) {
        throw section.error(
            new Misfit(
                    "\""
                        + source.name()
                        + "\" is already the name of the source at "
                        + twin.place(),
                    "Rename one of them.")
                .under("name"));
      }
      // The environment's source comes last, and takes the default over from one in the files.
      String rival =
          source.settings().preferred()
              ? defaults.put(source.settings().type(), source.name())
              : null;
      if (rival != null && sources.size() <= settings.sources().size()) {
        throw section.error(
            new Misfit(
                    "is also set on \"" + rival + "\", of the same type",
                    "Keep one default for each type.")
                .under("default"));
      }
    }
    for (String type : withEnvironment ? types : List.<String>of()) {
      if (sources.stream()
          .noneMatch(
              source -> source.settings().type().equals(type) || source.name().equals(type))) {
        settings.strayCredential(type).ifPresent(fault -> sources.add(stray(shelf, type, fault)));
      }
    }
    return new Sources(sources, Set.copyOf(defaults.values()));
  }

  private static Configured stray(Shelf shelf, String type, String fault) {
    SourceSettings common =
        Binder.REPLIES.bind(SourceSettings.class, Map.of("name", type, "type", type));
    Plugin plugin = shelf.owner("source type", type).orElseThrow();
    try {
      return Configured.failed(common, plugin, Launch.typeOf(plugin, type).source(), fault);
    } catch (LoadException e) {
      return Configured.failed(common, plugin, Source.class, fault);
    }
  }

  private Configured start(Section section, Shelf shelf, List<String> types) {
    SourceSettings common = common(section);
    Plugin plugin = shelf.owner("source type", common.type()).orElse(null);
    if (plugin == null) {
      String fault =
          "no loaded plugin has the source type \""
              + common.type()
              + "\". "
              + Spelling.didYouMean(common.type(), types);
      return Configured.failed(
          common, null, Source.class, fault + "The types are: " + String.join(", ", types));
    }
    Launch launch = new Launch(section, common, plugin, settings.limits());
    Configured old = running.get(common.name());
    return old != null && old.recipe().equals(launch.recipe()) ? old : launch.start();
  }

  private static SourceSettings common(Section section) {
    // A misspelt key says more than the required one that it leaves missing.
    if (!section.values().containsKey("name") || !section.values().containsKey("type")) {
      section.refuseNear(List.of("name", "type"));
    }
    SourceSettings common = section.bind(SourceSettings.class);
    if (!NAME.matcher(common.name()).matches()) {
      throw section.error(
          new Misfit(
                  "is not a usable name",
                  "Use up to 64 letters, digits, spaces, dots, dashes and underscores.")
              .under("name"));
    }
    return common;
  }
}
