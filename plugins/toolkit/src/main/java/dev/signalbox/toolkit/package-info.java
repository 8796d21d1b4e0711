/** A library that is shaded into the plugins that use it. Its types never cross a capability. */
@NullMarked
package dev.signalbox.toolkit;

import org.jspecify.annotations.NullMarked;
