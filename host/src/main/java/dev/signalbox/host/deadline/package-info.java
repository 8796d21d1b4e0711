/** Bounds work in time. Cancellation is an interrupt, which closes a virtual thread's socket. */
@NullMarked
package dev.signalbox.host.deadline;

import org.jspecify.annotations.NullMarked;
