package dev.signalbox.host.plugins;

import dev.signalbox.api.Source;
import dev.signalbox.api.SourceContext;
import java.util.function.BiFunction;

/**
 * A registered source type.
 *
 * @param source the class of its sources, or {@code Source} where the plugin did not say
 */
public record SourceType(
    String name,
    Class<? extends Source> source,
    Class<? extends Record> settings,
    BiFunction<SourceContext, Record, Source> factory) {
  record NoSettings() {}
}
