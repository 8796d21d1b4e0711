/** The tools and prompts that each caller is offered. */
@NullMarked
package dev.signalbox.host.catalog;

import org.jspecify.annotations.NullMarked;
