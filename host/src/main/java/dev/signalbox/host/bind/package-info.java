/**
 * Records as declarations: one {@link dev.signalbox.host.bind.Shape} gives the schema, binds
 * arguments, settings and replies, and encodes results.
 */
@NullMarked
package dev.signalbox.host.bind;

import org.jspecify.annotations.NullMarked;
