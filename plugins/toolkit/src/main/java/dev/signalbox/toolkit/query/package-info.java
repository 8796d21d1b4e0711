/** Reads PromQL and LogQL far enough to find their selectors and to take an expression apart. */
@NullMarked
package dev.signalbox.toolkit.query;

import org.jspecify.annotations.NullMarked;
