/** The one path of a call, which stdio, HTTP and the command line share. */
@NullMarked
package dev.signalbox.host.call;

import org.jspecify.annotations.NullMarked;
