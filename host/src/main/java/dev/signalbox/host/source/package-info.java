/** The configured sources, and the choice among them. */
@NullMarked
package dev.signalbox.host.source;

import org.jspecify.annotations.NullMarked;
