package dev.signalbox.host.plugins;

import dev.signalbox.api.PluginContext;

/** What the running host lends to the plugins that it loads. */
public interface Facilities {
  PluginContext contextOf(Plugin plugin);

  /** The current values of a plugin's settings sections. */
  <C extends Record> C settings(Plugin plugin, Class<C> sections);
}
