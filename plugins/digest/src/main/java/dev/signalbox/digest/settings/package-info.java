/** The sections {@code digest} and {@code source_health} of the settings file. */
@NullMarked
package dev.signalbox.digest.settings;

import org.jspecify.annotations.NullMarked;
