/**
 * The tools, routes and doctor check. Each shows and touches only the sources that its caller may
 * see.
 */
@NullMarked
package dev.signalbox.digest.tools;

import org.jspecify.annotations.NullMarked;
