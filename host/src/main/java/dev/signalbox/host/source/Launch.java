package dev.signalbox.host.source;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceContext;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.plugins.LoadException;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.plugins.SourceType;
import dev.signalbox.host.safety.TextCleaner;
import dev.signalbox.host.settings.Limits;
import dev.signalbox.host.settings.Section;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.settings.SourceSettings;
import dev.signalbox.host.upstream.Upstream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts one source. Bad settings throw; a fault of the plugin fails only the source. */
record Launch(Section section, SourceSettings common, Plugin plugin, Limits limits) {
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

  /** All that the source is made from. While this stays equal, a running source can be kept. */
  List<Object> recipe() {
    // Relative paths start from another folder in a file of sources.d, whose section is its root.
    return List.of(
        section.values(), section.path().isEmpty(), plugin, limits, Configured.pem(common));
  }

  Configured start() {
    List<Object> recipe = recipe();
    Class<? extends Source> declared = Source.class;
    try {
      SourceType type = typeOf(plugin, common.type());
      declared = type.source();
      section.allowOnly(List.of(SourceSettings.class, type.settings()));
      Record own = section.bind(type.settings());
      Upstream upstream =
          common.url() == null
              ? null
              : new Upstream("Source \"" + common.name() + '"', common, limits, section.secrets());
      Context context =
          new Context(common, upstream, new TextCleaner(common.mask(), section.secrets()));
      Source source =
          requireNonNull(
              plugin.enter(() -> type.factory().apply(context, own)), "the factory gave no source");
      return new Configured(common, plugin, declared, upstream, source, null, recipe);
    } catch (Misfit misfit) {
      throw section.error(misfit);
    } catch (SettingsException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      return Configured.failed(
          common,
          plugin,
          declared,
          e instanceof Failure failure ? failure.what() : Faults.describe(e));
    }
  }

  static SourceType typeOf(Plugin plugin, String name) {
    SourceType type = plugin.declarations().sourceTypes().get(name);
    if (type == null) {
      throw new LoadException("the listing of the plugin " + plugin.id() + " is out of date");
    }
    return type;
  }
}
