/** The reply envelope and result types of the Prometheus API, which Loki shares. */
@NullMarked
package dev.signalbox.toolkit.wire;

import org.jspecify.annotations.NullMarked;
