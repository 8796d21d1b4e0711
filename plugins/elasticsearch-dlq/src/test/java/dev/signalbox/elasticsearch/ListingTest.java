package dev.signalbox.elasticsearch;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.testkit.GoldenListing;

class ListingTest implements GoldenListing {
  @Override
  public SignalPlugin plugin() {
    return new ElasticsearchPlugin();
  }
}
