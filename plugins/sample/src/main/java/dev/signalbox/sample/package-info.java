/**
 * The synthetic incident behind {@code --demo}: a made-up shop whose payments service runs out of
 * database connections.
 */
@NullMarked
package dev.signalbox.sample;

import org.jspecify.annotations.NullMarked;
