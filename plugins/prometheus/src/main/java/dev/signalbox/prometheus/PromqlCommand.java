package dev.signalbox.prometheus;

import dev.signalbox.api.Registry;

final class PromqlCommand {
  private PromqlCommand() {}

  static void register(Registry registry) {}
}
