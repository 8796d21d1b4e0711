/** Sends what the archive says is owed, at least once and within each receiver's rules. */
@NullMarked
package dev.signalbox.digest.delivery;

import org.jspecify.annotations.NullMarked;
