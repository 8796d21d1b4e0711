/** The work: polling sources, and making their reports when triggered or scheduled. */
@NullMarked
package dev.signalbox.digest.cycle;

import org.jspecify.annotations.NullMarked;
