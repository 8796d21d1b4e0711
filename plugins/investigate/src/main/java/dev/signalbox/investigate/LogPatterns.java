package dev.signalbox.investigate;

import dev.signalbox.api.Registry;

final class LogPatterns {
  private LogPatterns() {}

  static void register(Registry registry) {}
}
