package dev.signalbox.tempo;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The {@code tempo} source type and its tools. */
public final class TempoPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    registry.sourceType(
        "tempo",
        Tempo.class,
        Tempo.Settings.class,
        (context, none) -> new Tempo(context.http(), context.cleaner()));
    registry.tool(TraceSearch.tool());
    registry.tool(TraceLookup.tool());
    registry.tool(TagValues.tool());
  }
}
