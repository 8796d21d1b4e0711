package dev.signalbox.digest.delivery;

import dev.signalbox.api.Http;
import dev.signalbox.api.PluginContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Clients for the URLs in the settings, each made once however often the settings are read. */
public final class Clients {
  private final PluginContext context;
  private final Map<List<String>, Http> made = new ConcurrentHashMap<>();

  public Clients(PluginContext context) {
    this.context = context;
  }

  public Http of(String name, String url) {
    return made.computeIfAbsent(List.of(name, url), _ -> context.http(name, url));
  }
}
