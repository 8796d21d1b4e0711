package dev.signalbox.investigate;

import dev.signalbox.api.Registry;

final class WhatChanged {
  private WhatChanged() {}

  static void register(Registry registry) {}
}
