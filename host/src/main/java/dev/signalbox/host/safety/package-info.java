/** Keeps credentials and terminal controls out of whatever leaves the process. */
@NullMarked
package dev.signalbox.host.safety;

import org.jspecify.annotations.NullMarked;
