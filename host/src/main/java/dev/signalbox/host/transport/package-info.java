/** Carries messages: lines on stdio, and HTTP on Jetty. */
@NullMarked
package dev.signalbox.host.transport;

import org.jspecify.annotations.NullMarked;
