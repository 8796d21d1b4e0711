/** Plugins without Java: a YAML file of tools that request a path or call another tool. */
@NullMarked
package dev.signalbox.host.yaml;

import org.jspecify.annotations.NullMarked;
