package dev.signalbox.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.SignalPlugin;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** The tests that every plugin inherits, by implementing this in a test class. */
public interface PluginContract {
  /** A new instance of the plugin. */
  SignalPlugin plugin();

  /** The host refuses names and schemas that some model provider would. */
  @Test
  default void theHostLoadsItAndItDeclaresTheSameEveryTime() {
    assertThat(Declared.listing(plugin())).isEqualTo(Declared.listing(plugin()));
  }

  @Test
  default void itsJarNamesItAsAProvider() {
    assertThat(ServiceLoader.load(SignalPlugin.class).stream().map(found -> found.type().getName()))
        .as("the providers in META-INF/services/%s", SignalPlugin.class.getName())
        .contains(plugin().getClass().getName());
  }

  @Test
  default void everyArgumentAndSettingIsDescribed() {
    assertThat(Declared.undescribed(plugin())).as("components without @Doc").isEmpty();
  }
}
