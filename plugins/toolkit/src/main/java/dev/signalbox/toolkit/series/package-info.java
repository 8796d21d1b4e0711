/** Series from any backend, made small enough to read: ranked, summarised and thinned. */
@NullMarked
package dev.signalbox.toolkit.series;

import org.jspecify.annotations.NullMarked;
