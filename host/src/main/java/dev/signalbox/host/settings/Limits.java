package dev.signalbox.host.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Range;
import java.time.Duration;

/** The bounds on calls, requests and replies. */
public record Limits(
    @Doc("Time for one call, unless its source has a `timeout`") @Default("30s")
        Duration callTimeout,
    @Doc("Bytes of text in one answer") @Default("32768") @Range(min = 2048, max = 1 << 26)
        int answerBytes,
    @Doc("Bytes of one request") @Default("4194304") @Range(min = 1024, max = 1 << 30)
        int requestBytes,
    @Doc("Nesting of JSON in a request or reply") @Default("64") @Range(min = 8, max = 400)
        int jsonDepth,
    @Doc("Bytes of an upstream reply that is held whole") @Default("33554432") @Range(max = 1 << 30)
        int bufferedReplyBytes,
    @Doc("Bytes of an upstream reply that is read as a stream") @Default("536870912") @Range
        long streamedReplyBytes) {}
