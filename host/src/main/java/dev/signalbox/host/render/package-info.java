/**
 * Turns answers and failures into what callers read, within the text budget and without secrets.
 */
@NullMarked
package dev.signalbox.host.render;

import org.jspecify.annotations.NullMarked;
