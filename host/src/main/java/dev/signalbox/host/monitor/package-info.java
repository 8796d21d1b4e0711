/**
 * What an operator sees of {@code serve}: its metrics and its audit log. No other command loads
 * this.
 */
@NullMarked
package dev.signalbox.host.monitor;

import org.jspecify.annotations.NullMarked;
