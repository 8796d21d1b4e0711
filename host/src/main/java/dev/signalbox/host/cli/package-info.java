/** The command line. {@code stdio} starts without picocli, which would slow it. */
@NullMarked
package dev.signalbox.host.cli;

import org.jspecify.annotations.NullMarked;
