package dev.signalbox.toolkit;

import java.util.Locale;
import java.util.Map;

/** How bad an alert is, worst first. */
public enum Severity {
  CRITICAL,
  WARNING,
  INFO;

  /** From the {@code severity} label. An unknown or missing one is a warning, never harmless. */
  public static Severity of(Map<String, String> labels) {
    return switch (labels.getOrDefault("severity", "").toLowerCase(Locale.ROOT)) {
      case "critical",
          "crit",
          "page",
          "fatal",
          "emergency",
          "disaster",
          "error",
          "high",
          "p0",
          "p1",
          "sev0",
          "sev1" ->
          CRITICAL;
      case "info", "informational", "information", "notice", "none", "low", "debug" -> INFO;
      default -> WARNING;
    };
  }
}
