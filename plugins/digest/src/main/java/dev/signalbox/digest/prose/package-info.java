/** A model's summary of a report that the rules have already written. */
@NullMarked
package dev.signalbox.digest.prose;

import org.jspecify.annotations.NullMarked;
