/** The one change detector: range summaries, the digest and {@code what_changed} all use it. */
@NullMarked
package dev.signalbox.toolkit.change;

import org.jspecify.annotations.NullMarked;
