/**
 * The rules: what in a period is worth reporting, the verdict that follows, and the report's text.
 */
@NullMarked
package dev.signalbox.digest.findings;

import org.jspecify.annotations.NullMarked;
