/** Tools that read any source through its capabilities, and so know no backend. */
@NullMarked
package dev.signalbox.investigate;

import org.jspecify.annotations.NullMarked;
