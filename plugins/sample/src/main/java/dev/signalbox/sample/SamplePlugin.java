package dev.signalbox.sample;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;
import java.time.Clock;

/**
 * The {@code sample} source type. It adds no tool: the demo runs the same ones as real sources do.
 */
public final class SamplePlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    Clock clock = registry.context().clock();
    registry.sourceType(
        "sample",
        Sample.class,
        Sample.Settings.class,
        (_, settings) -> new Sample(clock, settings.seed()));
  }
}
