package dev.signalbox.host.call;

import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.source.Sources;

/**
 * Everything that a call runs against. A call keeps the one that it started with.
 *
 * @param frozen whether the settings have since stopped loading, so that the sources may be stale
 */
public record Deployment(
    Settings settings, Shelf shelf, Catalog catalog, Sources sources, boolean frozen) {}
