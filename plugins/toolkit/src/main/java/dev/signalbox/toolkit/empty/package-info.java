/** Finds out why a PromQL or LogQL query gave nothing, with a few requests and in little time. */
@NullMarked
package dev.signalbox.toolkit.empty;

import org.jspecify.annotations.NullMarked;
