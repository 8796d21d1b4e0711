package dev.signalbox.host.cli;

import java.util.List;

final class PluginCommands {
  static final List<Subcommand> ALL = List.of();

  private PluginCommands() {}
}
