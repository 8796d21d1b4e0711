package dev.signalbox.investigate;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The tools over capabilities. */
public final class InvestigatePlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    registry.tool(ListSources.tool());
    registry.tool(ActiveAlerts.tool());
    registry.tool(ConfiguredQueries.tool());
    AlertHistory.register(registry);
    LogPatterns.register(registry);
    WhatChanged.register(registry);
  }
}
