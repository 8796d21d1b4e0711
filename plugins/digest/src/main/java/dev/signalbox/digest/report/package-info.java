/** A report, as the archive keeps it and as tools and webhooks show it. */
@NullMarked
package dev.signalbox.digest.report;

import org.jspecify.annotations.NullMarked;
