package dev.signalbox.toolkit.logs;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Knows an id or a quantity by its characters alone. */
final class Values {
  private static final int LONGEST_WORD = 120;
  private static final int UUID_LENGTH = 36;
  private static final Pattern BASE64 = Pattern.compile("(?!/[a-z]{3})[A-Za-z0-9+/]++");
  private static final Pattern PREFIXED = Pattern.compile("[a-z]{2,5}_[A-Za-z]{12,}+");

  private Values() {}

  /** Whether a token, or one segment of a path, is a value. */
  static boolean isValue(String token) {
    boolean hex = token.length() >= 8;
    for (int i = 0; i < token.length(); i++) {
      char c = token.charAt(i);
      if (Character.isDigit(c) || c == '@') {
        return true;
      }
      hex &= HexFormat.isHexDigit(c) || (c == '-' && token.length() == UUID_LENGTH);
    }
    return hex || token.length() > LONGEST_WORD || (token.length() >= 8 && isRandom(token));
  }

  /** Whether a value is Base64, whose slashes do not make it a path. */
  static boolean isEncoded(String value) {
    return value.length() >= 20
        && humps(value) * 16 >= value.length()
        && BASE64.matcher(value).matches();
  }

  /**
   * A random id may happen to have no digit, but it has more capitals than a name in camel case.
   */
  private static boolean isRandom(String token) {
    return humps(token) >= 2
        && !Words.isException(token)
        && (token.chars().filter(Character::isUpperCase).count() * 5 >= token.length() * 2L
            || PREFIXED.matcher(token).matches());
  }

  private static int humps(String token) {
    int humps = 0;
    for (int i = 1; i < token.length(); i++) {
      char c = token.charAt(i);
      humps += c >= 'A' && c <= 'Z' && token.charAt(i - 1) >= 'a' ? 1 : 0;
    }
    return humps;
  }
}
