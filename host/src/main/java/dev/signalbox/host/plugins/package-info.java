/** Finds and loads plugins. All use of pf4j is here. */
@NullMarked
package dev.signalbox.host.plugins;

import org.jspecify.annotations.NullMarked;
