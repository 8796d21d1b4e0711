package dev.signalbox.host.source;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceContext;
import dev.signalbox.api.Spelling;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.plugins.SourceType;
import dev.signalbox.host.safety.TextCleaner;
import dev.signalbox.host.settings.Section;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.settings.SourceSettings;
import dev.signalbox.host.upstream.Upstream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns settings into sources. Bad settings throw; a fault of the plugin fails only its source. */
public final class Starter {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_. -]{0,63}");

  private record Context(SourceSettings settings, @Nullable Upstream upstream, Cleaner cleaner)
      implements SourceContext {
    @Override
    public String name() {
      return settings.name();
    }

    @Override
    public Http http() {
      if (upstream == null) {
        throw new Misfit("is missing", "Add the base URL of the backend's API.").under("url");
      }
      return upstream;
    }
  }

  private final Settings settings;
  private final Shelf shelf;
  private final List<String> types;

  public Starter(Settings settings, Shelf shelf) {
    this.settings = settings;
    this.shelf = shelf;
    types =
        shelf.plugins().stream()
            .flatMap(plugin -> plugin.listing().sourceTypes().stream())
            .toList();
  }

  /** Starts the sources of the files and, if asked, of the environment. */
  public Sources startAll(boolean withEnvironment) {
    List<String> implied = withEnvironment ? types : List.of();
    List<Section> sections = new ArrayList<>(settings.sources());
    implied.forEach(type -> settings.fromEnvironment(type).ifPresent(sections::add));
    Map<String, Section> named = new HashMap<>();
    Map<String, String> defaults = new HashMap<>();
    List<Configured> sources = new ArrayList<>();
    for (Section section : sections) {
      Configured source = start(section);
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
      if (rival != null && sources.size() < settings.sources().size()) {
        throw section.error(
            new Misfit(
                    "is also set on \"" + rival + "\", of the same type",
                    "Keep one default for each type.")
                .under("default"));
      }
      sources.add(source);
    }
    for (String type : implied) {
      if (sources.stream()
          .noneMatch(
              source -> source.settings().type().equals(type) || source.name().equals(type))) {
        settings.strayCredential(type).ifPresent(fault -> sources.add(stray(type, fault)));
      }
    }
    return new Sources(sources, Set.copyOf(defaults.values()));
  }

  private Configured stray(String type, String fault) {
    SourceSettings common =
        Binder.REPLIES.bind(SourceSettings.class, Map.of("name", type, "type", type));
    Plugin plugin = shelf.owner("source type", type).orElseThrow();
    try {
      return new Configured(common, plugin, typeOf(plugin, type).source(), null, null, fault);
    } catch (LoadException e) {
      return new Configured(common, plugin, Source.class, null, null, fault);
    }
  }

  private Configured start(Section section) {
    SourceSettings common = common(section);
    Plugin plugin = shelf.owner("source type", common.type()).orElse(null);
    if (plugin == null) {
      String fault =
          "no loaded plugin has the source type \""
              + common.type()
              + "\". "
              + Spelling.didYouMean(common.type(), types);
      return new Configured(
          common,
          null,
          Source.class,
          null,
          null,
          fault + "The types are: " + String.join(", ", types));
    }
    Class<? extends Source> declared = Source.class;
    try {
      SourceType type = typeOf(plugin, common.type());
      declared = type.source();
      section.allowOnly(List.of(SourceSettings.class, type.settings()));
      Record own = section.bind(type.settings());
      Upstream upstream =
          common.url() == null
              ? null
              : new Upstream(
                  "Source \"" + common.name() + '"', common, settings.limits(), section.secrets());
      Context context =
          new Context(common, upstream, new TextCleaner(common.mask(), section.secrets()));
      return new Configured(
          common,
          plugin,
          declared,
          upstream,
          requireNonNull(plugin.enter(() -> type.factory().apply(context, own))),
          null);
    } catch (Misfit misfit) {
      throw section.error(misfit);
    } catch (SettingsException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      return new Configured(
          common,
          plugin,
          declared,
          null,
          null,
          e instanceof Failure failure ? failure.what() : Faults.describe(e));
    }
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

  private static SourceType typeOf(Plugin plugin, String name) {
    SourceType type = plugin.declarations().sourceTypes().get(name);
    if (type == null) {
      throw new LoadException("the listing of the plugin " + plugin.id() + " is out of date");
    }
    return type;
  }
}
