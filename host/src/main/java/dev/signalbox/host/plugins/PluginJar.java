package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ManifestPluginDescriptorFinder;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;
import tools.jackson.core.JacksonException;

/** A plugin in a jar: its descriptor, its class loader and its providers. */
public final class PluginJar implements Plugin.Code {
  /** The version of plugin-api that {@code Plugin-Requires} is checked against. */
  public static final String API_VERSION = "1.0.0";

  private static final String LISTING = "META-INF/signalbox/listing.json";
  private static final Map<String, Boolean> SATISFIED =
      new ConcurrentHashMap<>(Map.of("*", true, "^" + API_VERSION, true));

  private static final class Descriptors extends ManifestPluginDescriptorFinder {
    PluginDescriptor of(Manifest manifest) {
      return createPluginDescriptor(manifest);
    }
  }

  private final PluginClassLoader loader;

  private PluginJar(Path file, PluginDescriptor descriptor) {
    // Parent first, so that a jar that bundles the API still gets the host's.
    loader =
        new PluginClassLoader(
            null,
            descriptor,
            SharedClasses.INSTANCE,
            new ClassLoadingStrategy(
                List.of(
                    ClassLoadingStrategy.Source.APPLICATION, ClassLoadingStrategy.Source.PLUGIN)));
    loader.addFile(file.toFile());
  }

  /** Reads a jar's descriptor and listing, and loads none of its classes. */
  public static Plugin open(Path file, Facilities facilities) {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      PluginDescriptor descriptor =
          check(new Descriptors().of(requireNonNullElse(jar.getManifest(), new Manifest())));
      ZipEntry entry = jar.getEntry(LISTING);
      Listing listing =
          entry == null
              ? null
              : Binder.REPLIES.bind(
                  Listing.class, JsonText.DEFAULT.read(jar.getInputStream(entry).readAllBytes()));
      return new Plugin(
          descriptor.getPluginId(),
          descriptor.getVersion(),
          file.toString(),
          new PluginJar(file, descriptor),
          listing,
          facilities);
    } catch (IOException e) {
      throw new LoadException("it is not a whole, readable jar (" + e.getMessage() + ")");
    } catch (JacksonException | Misfit e) {
      throw new LoadException("its " + LISTING + " is damaged");
    }
  }

  /** Writes a plugin's listing into its jar, which the host then loads only on first use. */
  public static void index(Path file, Facilities facilities) throws IOException {
    Plugin plugin = open(file, facilities);
    String listing;
    try {
      listing = Encoder.json(plugin.declarations().listing());
    } finally {
      plugin.close();
    }
    try (FileSystem jar = FileSystems.newFileSystem(file)) {
      Files.createDirectories(jar.getPath(LISTING).getParent());
      Files.writeString(jar.getPath(LISTING), listing);
    }
  }

  private static PluginDescriptor check(PluginDescriptor descriptor) {
    if (descriptor.getPluginId() == null || descriptor.getVersion() == null) {
      throw new LoadException("its manifest needs both Plugin-Id and Plugin-Version");
    }
    Signatures.name("plugin", descriptor.getPluginId());
    if (!descriptor.getDependencies().isEmpty()) {
      throw new LoadException(
          "it has Plugin-Dependencies, but plugins meet only through capabilities and tools");
    }
    if (!SATISFIED.computeIfAbsent(descriptor.getRequires(), PluginJar::satisfied)) {
      throw new LoadException(
          "it requires plugin-api "
              + descriptor.getRequires()
              + ", and this Signalbox has "
              + API_VERSION);
    }
    return descriptor;
  }

  private static boolean satisfied(String requires) {
    try {
      return new DefaultVersionManager()
          .checkVersionConstraint(
              API_VERSION, requires.matches("[\\d.]+") ? ">=" + requires : requires);
    } catch (RuntimeException e) {
      throw new LoadException(
          "its Plugin-Requires, \"" + requires + "\", is not a version range like ^" + API_VERSION);
    }
  }

  @Override
  public ClassLoader loader() {
    return loader;
  }

  @Override
  public List<SignalPlugin> providers() {
    List<SignalPlugin> providers = new ArrayList<>();
    ServiceLoader.load(SignalPlugin.class, loader).forEach(providers::add);
    if (providers.isEmpty()) {
      throw new LoadException(
          "it names no provider in META-INF/services/" + SignalPlugin.class.getName());
    }
    return providers;
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
