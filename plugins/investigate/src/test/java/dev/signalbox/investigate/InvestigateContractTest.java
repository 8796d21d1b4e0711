package dev.signalbox.investigate;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.GoldenListing;

class InvestigateContractTest implements GoldenListing {
  @Override
  public SignalPlugin plugin() {
    return new InvestigatePlugin();
  }
}
