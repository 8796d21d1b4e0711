package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDescriptor;

/** The class loader of one plugin jar. */
final class JarLoader extends PluginClassLoader {
  JarLoader(Path file, PluginDescriptor descriptor) {
    // Parent first, so that a jar that bundles the API still gets the host's.
    super(
        null,
        descriptor,
        SharedClasses.INSTANCE,
        new ClassLoadingStrategy(
            List.of(ClassLoadingStrategy.Source.APPLICATION, ClassLoadingStrategy.Source.PLUGIN)));
    addFile(file.toFile());
  }

  /** Undoes what would keep this loader alive once its plugin is gone. */
  void release() throws Exception {
    ResourceBundle.clearCache(this);
    if (findResource("META-INF/services/java.sql.Driver") == null) {
      return;
    }
    try (InputStream in = JarLoader.class.getResourceAsStream("DriverRelease.class")) {
      byte[] code = requireNonNull(in).readAllBytes();
      ((Callable<?>) defineClass(null, code, 0, code.length).getConstructor().newInstance()).call();
    }
  }
}
