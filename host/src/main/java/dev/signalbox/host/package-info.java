/**
 * The host. A call goes one way: transport, gate, catalog, bind, source, the plugin, upstream,
 * render. {@link dev.signalbox.host.Host} puts the parts together.
 */
@NullMarked
package dev.signalbox.host;

import org.jspecify.annotations.NullMarked;
