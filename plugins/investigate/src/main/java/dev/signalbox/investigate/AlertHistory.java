package dev.signalbox.investigate;

import dev.signalbox.api.Registry;

final class AlertHistory {
  private AlertHistory() {}

  static void register(Registry registry) {}
}
