/** The alertmanager plugin. */
@NullMarked
package dev.signalbox.alertmanager;

import org.jspecify.annotations.NullMarked;
