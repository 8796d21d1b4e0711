package dev.signalbox.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a reachable backend said of itself.
 *
 * @param version its product and version, if it tells
 * @param clock its time when it answered, if it tells
 */
public record Probe(@Nullable String version, @Nullable Instant clock) {}
