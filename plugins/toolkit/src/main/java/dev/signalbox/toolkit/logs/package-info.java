/**
 * Reads log text: a line's level and message, the templates that many lines share, and an error's
 * signature.
 */
@NullMarked
package dev.signalbox.toolkit.logs;

import org.jspecify.annotations.NullMarked;
