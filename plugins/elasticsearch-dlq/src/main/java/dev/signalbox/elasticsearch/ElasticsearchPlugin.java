package dev.signalbox.elasticsearch;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The elasticsearch-dlq plugin. */
public final class ElasticsearchPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {}
}
