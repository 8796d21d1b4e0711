/** Who is calling, and what they may use. */
@NullMarked
package dev.signalbox.host.gate;

import org.jspecify.annotations.NullMarked;
