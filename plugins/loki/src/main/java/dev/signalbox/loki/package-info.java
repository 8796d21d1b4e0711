/** The loki plugin. */
@NullMarked
package dev.signalbox.loki;

import org.jspecify.annotations.NullMarked;
