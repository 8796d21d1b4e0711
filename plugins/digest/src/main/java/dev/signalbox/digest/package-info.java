/** The digest plugin. */
@NullMarked
package dev.signalbox.digest;

import org.jspecify.annotations.NullMarked;
