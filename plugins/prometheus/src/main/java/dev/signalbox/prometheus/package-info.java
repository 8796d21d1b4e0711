/** Prometheus, and whatever speaks its HTTP API: Mimir, Thanos, VictoriaMetrics. */
@NullMarked
package dev.signalbox.prometheus;

import org.jspecify.annotations.NullMarked;
