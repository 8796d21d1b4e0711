/** The tempo plugin. */
@NullMarked
package dev.signalbox.tempo;

import org.jspecify.annotations.NullMarked;
