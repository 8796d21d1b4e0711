package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.Folders;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLConnection;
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
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ManifestPluginDescriptorFinder;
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

  private final JarLoader loader;
  private final @Nullable Path copy;

  private PluginJar(JarLoader loader, @Nullable Path copy) {
    this.loader = loader;
    this.copy = copy;
  }

  /**
   * Reads a jar's descriptor, and loads none of its classes.
   *
   * @param replaceable whether the file may change under it. It is then copied, and its listing is
   *     left to come from its code.
   */
  static Plugin open(Path file, boolean replaceable, Facilities facilities) {
    if (!replaceable) {
      return read(file, null, facilities);
    }
    Path copy = copyOf(file);
    try {
      return read(file, copy, facilities);
    } catch (RuntimeException e) {
      Folders.delete(copy);
      throw e;
    }
  }

  private static Path copyOf(Path file) {
    // A cached connection to a resource would keep an unloaded jar open.
    URLConnection.setDefaultUseCaches("jar", false);
    Path copy;
    try {
      copy = Files.createTempFile("signalbox-plugin-", ".jar");
    } catch (IOException e) {
      throw new LoadException(
          "no copy of it can be made in "
              + System.getProperty("java.io.tmpdir")
              + ", which must be writable");
    }
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(file, out);
      return copy;
    } catch (IOException e) {
      Folders.delete(copy);
      throw new LoadException("it cannot be copied (" + Faults.describe(e) + ")");
    }
  }

  private static Plugin read(Path file, @Nullable Path copy, Facilities facilities) {
    Path code = requireNonNullElse(copy, file);
    try (JarFile jar = new JarFile(code.toFile(), false)) {
      PluginDescriptor descriptor =
          check(new Descriptors().of(requireNonNullElse(jar.getManifest(), new Manifest())));
      ZipEntry entry = copy == null ? jar.getEntry(LISTING) : null;
      Listing listing =
          entry == null
              ? null
              : Binder.REPLIES.bind(
                  Listing.class, JsonText.DEFAULT.read(jar.getInputStream(entry).readAllBytes()));
      return new Plugin(
          new Plugin.Label(descriptor.getPluginId(), descriptor.getVersion(), file.toString()),
          new PluginJar(new JarLoader(code, descriptor), copy),
          listing,
          Map.of(),
          facilities);
    } catch (IOException e) {
      throw new LoadException("it is not a whole, readable jar (" + e.getMessage() + ")");
    } catch (JacksonException | Misfit e) {
      throw new LoadException("its " + LISTING + " is damaged");
    }
  }

  /** Writes a plugin's listing into its jar, which the host then loads only on first use. */
  public static void index(Path file, Facilities facilities) throws IOException {
    Plugin plugin = open(file, false, facilities);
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
  public void close() throws Exception {
    try (loader) {
      if (copy != null) {
        loader.release();
      }
    } finally {
      if (copy != null) {
        Folders.delete(copy);
      }
    }
  }
}
