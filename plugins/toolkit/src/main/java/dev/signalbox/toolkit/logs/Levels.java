package dev.signalbox.toolkit.logs;

import java.util.List;
import java.util.Locale;

/**
 * Log levels under one set of names: TRACE, DEBUG, INFO, WARN, ERROR and FATAL; empty if unknown.
 */
public final class Levels {
  private static final List<String> RISING =
      List.of("TRACE", "DEBUG", "", "INFO", "WARN", "ERROR", "FATAL");

  private Levels() {}

  /** The level that a name, a syslog severity (0 to 7) or a Bunyan number (10 to 60) stands for. */
  public static String normalise(String level) {
    return switch (level.strip().toLowerCase(Locale.ROOT)) {
      case "fatal",
          "ftl",
          "f",
          "critical",
          "crit",
          "crt",
          "panic",
          "dpanic",
          "emerg",
          "emergency",
          "alert",
          "0",
          "1",
          "2",
          "60" ->
          "FATAL";
      case "error", "err", "erro", "eror", "e", "severe", "fail", "3", "50" -> "ERROR";
      case "warn", "warning", "wrn", "w", "4", "40" -> "WARN";
      case "info", "inf", "i", "information", "informational", "notice", "5", "6", "30" -> "INFO";
      case "debug", "dbg", "dbug", "debu", "d", "fine", "7", "20" -> "DEBUG";
      case "trace", "trc", "trce", "verbose", "vrb", "v", "finer", "finest", "10" -> "TRACE";
      default -> "";
    };
  }

  /** Whether a level, under any of its names, is ERROR or FATAL. */
  public static boolean isError(String level) {
    return rank(level) >= RISING.indexOf("ERROR");
  }

  /** Higher for a worse level. An unknown one lies between DEBUG and INFO. */
  public static int rank(String level) {
    int rank = RISING.indexOf(level);
    return rank >= 0 ? rank : RISING.indexOf(normalise(level));
  }
}
