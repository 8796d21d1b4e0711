package dev.signalbox.api;

/**
 * The one extension point. Name the implementing class in {@code
 * META-INF/services/dev.signalbox.api.SignalPlugin}, and give the jar's manifest a {@code
 * Plugin-Id} and a {@code Plugin-Version}.
 */
public interface SignalPlugin {
  /**
   * Declares what the plugin offers. It does no I/O and declares the same things every time: it
   * also runs at build time, to write the catalog that lets the host load the jar on first use.
   */
  void register(Registry registry);
}
