/** HTTP to backends: bounded in time, size and number, with every fault classified. */
@NullMarked
package dev.signalbox.host.upstream;

import org.jspecify.annotations.NullMarked;
