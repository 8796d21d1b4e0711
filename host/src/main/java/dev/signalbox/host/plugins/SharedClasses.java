package dev.signalbox.host.plugins;

import dev.signalbox.api.SignalPlugin;

/** The parent of every plugin's loader: the JDK and the API, and none of the host's libraries. */
final class SharedClasses extends ClassLoader {
  static final SharedClasses INSTANCE = new SharedClasses();

  private SharedClasses() {
    super("signalbox-api", getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith("dev.signalbox.api.") || name.startsWith("org.jspecify.annotations.")) {
      return Class.forName(name, false, SignalPlugin.class.getClassLoader());
    }
    throw new ClassNotFoundException(name);
  }
}
