package dev.signalbox.toolkit.logs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Log levels under one set of names: TRACE, DEBUG, INFO, WARN, ERROR and FATAL; empty if unknown.
 */
public final class Levels {
  private static final List<String> RISING =
      List.of("TRACE", "DEBUG", "", "INFO", "WARN", "ERROR", "FATAL");
  private static final Map<String, String> BY_NAME =
      byName(
          "fatal ftl f critical crit crt panic dpanic emerg emergency alert 0 1 2 60",
          "error err erro eror e severe fail 3 50",
          "warn warning wrn w 4 40",
          "info inf i information informational notice 5 6 30",
          "debug dbg dbug debu d fine 7 20",
          "trace trc trce verbose vrb v finer finest 10");

  private Levels() {}

  /** The level that a name, a syslog severity (0 to 7) or a Bunyan number (10 to 60) stands for. */
  public static String normalise(String level) {
    return BY_NAME.getOrDefault(Words.lower(level.strip()), "");
  }

  /** Every spelling of ERROR and FATAL, in lower case, for a backend's own filter. */
  public static List<String> errorNames() {
    return BY_NAME.keySet().stream().filter(Levels::isError).toList();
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

  /** The first of each level's names is its own. */
  private static Map<String, String> byName(String... levels) {
    Map<String, String> byName = new LinkedHashMap<>();
    for (String level : levels) {
      List<String> names = List.of(level.split(" ", -1));
      names.forEach(name -> byName.put(name, names.getFirst().toUpperCase(Locale.ROOT)));
    }
    return byName;
  }
}
