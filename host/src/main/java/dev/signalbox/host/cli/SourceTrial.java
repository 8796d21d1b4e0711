package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Window;
import dev.signalbox.host.Host;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.cli.Finding.Area;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.source.Configured;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** Probes one source for {@code signalbox doctor}: reach, credentials, version and clock. */
final class SourceTrial {
  /** A Date header has whole seconds. */
  private static final Duration AGREES = Duration.ofSeconds(2);

  /** From here, a window that ends now misses the latest samples or log lines. */
  private static final Duration HARMFUL = Duration.ofSeconds(30);

  private SourceTrial() {}

  static Finding run(Host host, Configured source) {
    Plugin plugin = source.plugin();
    if (plugin == null || source.fault() != null) {
      return Finding.fault(
          Area.SOURCES,
          source.name(),
          "It failed to start: " + source.fault(),
          plugin == null
              ? "Correct its type, or add the plugin that has it with --plugins."
              : "Correct its settings, or remove it.");
    }
    Clock clock = host.startup().clock();
    Duration limit =
        requireNonNullElse(
            source.settings().timeout(), host.deployment().settings().limits().callTimeout());
    Instant asked = clock.instant();
    try {
      Probe probe =
          host.dispatcher()
              .run(
                  plugin,
                  Caller.OPERATOR,
                  Deadline.after(limit),
                  Progress.NONE,
                  _ -> source.probe());
      return answered(
          source, probe, new Window(asked, Collections.max(List.of(asked, clock.instant()))));
    } catch (Failure failure) {
      return Finding.fault(
          Area.SOURCES, source.name(), failure.what(), cure(failure, source.settings().type()));
    }
  }

  private static Finding answered(Configured source, Probe probe, Window during) {
    String detail =
        requireNonNullElse(probe.version(), source.settings().type() + " of unknown version")
            + " answered";
    Instant theirs = probe.clock();
    if (theirs == null) {
      return Finding.ok(Area.SOURCES, source.name(), detail + "; it does not tell its time.");
    }
    // The server read its clock at some moment of the exchange, so only what lies outside is skew.
    boolean ahead = theirs.isAfter(during.end());
    Duration skew =
        (ahead ? Duration.between(during.end(), theirs) : Duration.between(theirs, during.start()))
            .truncatedTo(ChronoUnit.SECONDS);
    if (skew.compareTo(AGREES) < 0) {
      return Finding.ok(Area.SOURCES, source.name(), detail + "; its clock agrees.");
    }
    return new Finding(
        Area.SOURCES,
        source.name(),
        skew.compareTo(HARMFUL) < 0 ? Finding.Status.WARNING : Finding.Status.FAULT,
        detail
            + ", but its clock is "
            + Durations.format(skew)
            + (ahead ? " ahead of" : " behind")
            + " this machine's, which shifts every window that ends now.",
        "Synchronise both clocks with NTP.");
  }

  /** A failure's own advice is for an agent, and tells it to call the one who is reading this. */
  private static String cure(Failure failure, String type) {
    return switch (failure.kind()) {
      case UNREACHABLE ->
          failure.what().contains("TLS")
              ? "Check that url should be https, and name a private authority's certificate in tls.ca."
              : "Check the host and port in url, that the server runs, and whether this machine needs a proxy.";
      case PERMISSION_DENIED ->
          "Give it valid credentials under auth:, and tenant if it needs one. For "
              + Settings.prefix(type)
              + "URL, set "
              + Settings.prefix(type)
              + "TOKEN, _API_KEY, or _USERNAME and _PASSWORD.";
      case TIMEOUT ->
          "Check that no firewall drops the connection and that the server is not overloaded, or raise timeout.";
      case BAD_RESPONSE, BAD_DATA, TOO_LARGE ->
          "Make url the base of the "
              + type
              + " API, with any path prefix, and not that of a dashboard or a login page.";
      case SERVER_ERROR, EXECUTION, BUSY, CANCELED ->
          "Look at the server's own log, and run doctor again once it has recovered.";
      case NOT_CONFIGURED, INVALID_ARGUMENT, INTERNAL -> failure.advice();
    };
  }
}
