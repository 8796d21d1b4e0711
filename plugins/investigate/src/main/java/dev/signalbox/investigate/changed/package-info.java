/**
 * {@code what_changed}. Readers turn each capability's data into weighed clues on a board, and the
 * clues are then ranked by suspect, causes ahead of victims.
 */
@NullMarked
package dev.signalbox.investigate.changed;

import org.jspecify.annotations.NullMarked;
