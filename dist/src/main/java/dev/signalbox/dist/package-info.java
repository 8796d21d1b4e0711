/** Builds the distribution. Nothing here is part of it. */
@NullMarked
package dev.signalbox.dist;

import org.jspecify.annotations.NullMarked;
