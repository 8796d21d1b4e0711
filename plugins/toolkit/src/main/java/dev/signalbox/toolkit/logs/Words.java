package dev.signalbox.toolkit.logs;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What common words of logs mean, whichever program wrote them. */
final class Words {
  private static final Set<String> CALENDAR =
      set(
          """
      Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec January February March April June July August
      September October November December Mon Tue Wed Thu Fri Sat Sun Monday Tuesday Wednesday
      Thursday Friday Saturday Sunday""");
  private static final Set<String> UNITS =
      set(
          """
      ns us µs ms s sec secs second seconds millis milliseconds m min mins minute minutes h hour hours
      day days B byte bytes kB KB MB GB TB kb mb gb KiB MiB GiB TiB AM PM UTC GMT""");
  private static final Set<String> CONSTANTS =
      set("true false null True False None TRUE FALSE NULL nil NaN");
  private static final Set<String> TERMS =
      set(
          """
      s3 ec2 k8s utf8 utf-8 utf-16 md5 sha1 sha256 sha-256 ipv4 ipv6 http2 x509 base64 oauth2 int32
      int64 float64 log4j""");
  private static final Set<String> OUTCOMES =
      set(
          """
      ok success successful successfully succeeded done complete completed healthy ready valid up down
      not no full missing expired reset canceled cancelled start stop open close""");
  private static final Set<String> TROUBLES =
      set(
          """
      cannot unable fail fails failed failure error errors fatal panic critical exception timeout
      timedout refused denied rejected forbidden unauthorized unavailable unreachable unhealthy
      invalid illegal corrupt corrupted broken bad lost dead deadlock killed oomkilled crash crashed
      aborted abort exhausted exceeded overflow degraded offline declined stuck segfault
      eof econnrefused econnreset etimedout enoent enospc eacces eperm epipe enomem emfile""");
  private static final Set<String> NAMING =
      set("user username account tenant customer named hostname");
  private static final Set<String> REASONS =
      set("err error failed failure reason cause msg message event action");
  private static final Set<String> BEFORE_VERB = set("not cannot t");

  private Words() {}

  static Set<String> set(String words) {
    return new HashSet<>(List.of(words.strip().split("\\s+")));
  }

  static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  static boolean isCalendar(String word) {
    return CALENDAR.contains(word);
  }

  static boolean isUnit(String word) {
    return UNITS.contains(word);
  }

  static boolean isConstant(String word) {
    return CONSTANTS.contains(word);
  }

  /** Whether a word with digits is a name all the same. */
  static boolean isTerm(String word) {
    return word.length() <= 7 ? TERMS.contains(lower(word)) : isException(word);
  }

  static boolean isException(String word) {
    return word.endsWith("Exception") || word.endsWith("Error");
  }

  /**
   * Whether a word says how something went, so that lines which differ in it are different news.
   */
  static boolean isOutcome(String word) {
    String lower = lower(word);
    return OUTCOMES.contains(lower) || TROUBLES.contains(lower) || isException(word);
  }

  static boolean isTrouble(String word) {
    return TROUBLES.contains(lower(word)) || isException(word);
  }

  /** Whether the word after this one is somebody's name. */
  static boolean introducesName(String word) {
    return NAMING.contains(lower(word));
  }

  /** Whether what follows this word and a colon or an equals sign says what happened or why. */
  static boolean introducesReason(String word) {
    return REASONS.contains(lower(word));
  }

  static boolean isIdField(String word) {
    return word.equals("id") || word.endsWith("_id") || word.endsWith("Id") || word.endsWith("ID");
  }

  static boolean isInflected(String word) {
    return word.length() > 5 && (word.endsWith("ed") || word.endsWith("ing"));
  }

  /** Whether a verb comes after these two words, as in "unable to" and "could not". */
  static boolean introduceVerb(String first, String second) {
    return second.equals("to")
        ? first.equalsIgnoreCase("unable") || first.equalsIgnoreCase("failed")
        : BEFORE_VERB.contains(lower(second));
  }
}
