/**
 * The settings file, {@code sources.d/} and the environment. Every error names its file and line.
 */
@NullMarked
package dev.signalbox.host.settings;

import org.jspecify.annotations.NullMarked;
