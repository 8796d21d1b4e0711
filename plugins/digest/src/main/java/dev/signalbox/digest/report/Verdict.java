package dev.signalbox.digest.report;

import dev.signalbox.api.Doc;
import dev.signalbox.toolkit.Severity;

/** What the rules made of a period. */
public record Verdict(
    @Doc("info does not mean healthy") Severity severity,
    @Doc("All was read, no episode is open and nothing was found") boolean healthy,
    @Doc("Episodes still open, however long ago they began") int unresolved) {}
