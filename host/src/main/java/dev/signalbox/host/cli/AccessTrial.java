package dev.signalbox.host.cli;

import dev.signalbox.host.Host;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.cli.Finding.Area;
import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.upstream.Pem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks for {@code signalbox doctor} who could use the HTTP endpoint, and its certificate. */
final class AccessTrial {
  private static final int SHORTEST_TOKEN = 16;
  private static final String MAKE = "`openssl rand -hex 16` makes a good one.";
  private static final String MEND = "Mend this; serve does not start until then.";

  private AccessTrial() {}

  static List<Finding> run(Host host) {
    ApiSettings api;
    try {
      api = host.deployment().settings().api();
    } catch (SettingsException e) {
      return List.of(Finding.fault(Area.ACCESS, "api", String.valueOf(e.getMessage()), MEND));
    }
    List<Finding> findings = new ArrayList<>();
    api.everyToken().forEach(token -> findings.add(token(token)));
    if (!api.anonymous().isEmpty()) {
      findings.add(
          Finding.ok(
              Area.ACCESS,
              ApiSettings.ANONYMOUS,
              "Callers from " + String.join(", ", api.anonymous()) + " may read without a token."));
    }
    if (findings.isEmpty()) {
      findings.add(
          host.startup().options().demo()
              ? Finding.ok(Area.ACCESS, "token", "serve --demo makes one and prints it.")
              : Finding.warning(
                  Area.ACCESS,
                  "token",
                  "None is set, so serve would refuse every request. stdio needs none.",
                  "Set SIGNALBOX_TOKEN or api.token; " + MAKE));
    }
    for (String unmatched : AccessWarnings.unmatched(host.deployment())) {
      findings.add(
          Finding.warning(
              Area.ACCESS, "tokens", unmatched, "Correct the name, or take it off the list."));
    }
    if (api.tls() != null) {
      findings.add(certificate(api.tls()));
    }
    return findings;
  }

  private static Finding token(ApiSettings.Token token) {
    if (token.token().reveal().length() < SHORTEST_TOKEN) {
      return Finding.warning(
          Area.ACCESS,
          token.name(),
          "It is short enough to guess.",
          "Use " + SHORTEST_TOKEN + " characters or more; " + MAKE);
    }
    return Finding.ok(
        Area.ACCESS,
        token.name(),
        (token.scope() == ApiSettings.Scope.WRITE ? "May read and act" : "May read")
            + only("sources", token.sources())
            + only("tools", token.tools())
            + ".");
  }

  private static String only(String kind, @Nullable List<String> names) {
    return names == null
        ? ""
        : "; " + kind + ": " + (names.isEmpty() ? "none" : String.join(", ", names));
  }

  private static Finding certificate(ApiSettings.Tls files) {
    try {
      Pem.context(null, files.cert(), files.key());
      return Finding.ok(Area.ACCESS, "tls", "The key fits the certificate.");
    } catch (Misfit misfit) {
      return Finding.fault(Area.ACCESS, "tls", misfit.what("api.tls"), MEND);
    }
  }
}
