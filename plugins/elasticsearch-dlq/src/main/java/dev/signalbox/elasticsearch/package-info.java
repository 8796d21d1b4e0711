/** The elasticsearch-dlq plugin. */
@NullMarked
package dev.signalbox.elasticsearch;

import org.jspecify.annotations.NullMarked;
