/** JSON as plain maps, lists and scalars, on Jackson's streaming layer, which starts quickly. */
@NullMarked
package dev.signalbox.host.json;

import org.jspecify.annotations.NullMarked;
