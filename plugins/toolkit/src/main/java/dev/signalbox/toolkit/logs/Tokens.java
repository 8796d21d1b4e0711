package dev.signalbox.toolkit.logs;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks the tokens of a message. What lies between two tokens is space and punctuation. */
final class Tokens {
  enum Kind {
    WORD,
    /** An id, a quantity, an address or a date. */
    VALUE,
    /**
     * A path, a host's name, or a constant such as {@code true}: no id, but seldom part of the
     * wording.
     */
    NAME,
    /** The unit of the value before it. */
    UNIT,
    /** A status or error code. */
    CODE
  }

  private static final Pattern COLON_ADDRESS =
      Pattern.compile("\\p{XDigit}{1,4}+(?:::?+\\p{XDigit}{1,4}+){2,15}+(?!\\w)");
  private static final Pattern DATE_GOES_ON =
      Pattern.compile(",? {1,2}(?:\\d|[A-Z][a-z]{2,8} {1,2}\\d)");

  private final String text;
  private int start;
  private int end;
  private String token = "";
  private String previous = "";
  private Kind kind = Kind.WORD;

  Tokens(String text) {
    this.text = text;
  }

  /** Moves to the next token; false when there is none. */
  boolean next() {
    int last = end;
    start = end;
    while (start < text.length() && !startsToken(start)) {
      start++;
    }
    if (start == text.length()) {
      return false;
    }
    String earlier = previous;
    previous = token;
    boolean address = endColonAddress();
    if (!address) {
      endToken();
    }
    token = text.substring(start, end);
    kind =
        address
            ? Kind.VALUE
            : classify(
                earlier, kind == Kind.VALUE && start == last + 1 && text.charAt(last) == ' ');
    return true;
  }

  String token() {
    return token;
  }

  Kind kind() {
    return kind;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  private Kind classify(String earlier, boolean afterValue) {
    if (Values.isValue(token)) {
      if (token.charAt(0) > '9' && Words.isTerm(token)) {
        return Kind.WORD;
      }
      return Codes.isCode(earlier, previous, token, text, end) ? Kind.CODE : Kind.VALUE;
    }
    if (start > 0 && text.charAt(start - 1) == '=' && Words.isIdField(previous)) {
      return Kind.VALUE;
    }
    if (afterValue && Words.isUnit(token) && !text.startsWith("=", end)) {
      return Kind.UNIT;
    }
    if (token.charAt(0) <= 'Z'
        && Words.isCalendar(token)
        && DATE_GOES_ON.matcher(text).region(end, text.length()).lookingAt()) {
      return Kind.VALUE;
    }
    return isLocation() || (Words.isConstant(token) && !Words.isOutcome(previous))
        ? Kind.NAME
        : Kind.WORD;
  }

  /** A path or a lower-case dotted name; but not "I/O", nor a class. */
  private boolean isLocation() {
    int slashes = 0;
    boolean dot = false;
    boolean capital = false;
    for (int i = 0; i < token.length(); i++) {
      char c = token.charAt(i);
      slashes += (c == '/' || c == '\\') ? (i == 0 ? 2 : 1) : 0;
      dot |= c == '.';
      capital |= c >= 'A' && c <= 'Z';
    }
    return slashes > 1 || (dot && (slashes > 0 || !capital));
  }

  private boolean startsToken(int at) {
    char c = text.charAt(at);
    if (isLetterOrDigit(c) || c == '_') {
      return true;
    }
    return at + 1 < text.length()
        && ((c == '/' || c == '\\')
            ? isLetterOrDigit(text.charAt(at + 1))
            : c == '-' && Character.isDigit(text.charAt(at + 1)));
  }

  private void endToken() {
    boolean unspaced = isUnspaced(text.charAt(start));
    boolean path = text.charAt(start) == '/';
    boolean url = false;
    for (end = start + 1; end < text.length(); end++) {
      char c = text.charAt(end);
      if (isLetterOrDigit(c)) {
        if (!path && !url && isUnspaced(c) != unspaced) {
          break;
        }
      } else if ((c == ':' && text.startsWith("//", end + 1)) || (c == '?' && path)) {
        url = true;
      } else if (unspaced
          || (!path && !url && text.startsWith("..", end))
          || c <= ' '
          || c > '~'
          || (url ? "\"'<>()[]{},|".indexOf(c) >= 0 : "._-/\\@$+%~".indexOf(c) < 0)) {
        break;
      }
    }
    while (end > start + 1 && ".-:?\\".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
  }

  /** Some groups of a MAC or IPv6 address have no digit, and would pass for words. */
  private boolean endColonAddress() {
    int at = start;
    while (at < text.length() && at < start + 4 && HexFormat.isHexDigit(text.charAt(at))) {
      at++;
    }
    if (at == start || !text.startsWith(":", at)) {
      return false;
    }
    Matcher address = COLON_ADDRESS.matcher(text).region(start, text.length());
    if (!address.lookingAt()) {
      return false;
    }
    end = address.end();
    return true;
  }

  /** Marks and emoji count as letters, so that they split no word. */
  static boolean isLetterOrDigit(char c) {
    if (c < 0x80) {
      return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
    }
    return switch (Character.getType(c)) {
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.SURROGATE ->
          true;
      default -> Character.isLetterOrDigit(c);
    };
  }

  /** Thai, Chinese, Japanese and Korean put no space between a word and a number. */
  private static boolean isUnspaced(char c) {
    return (c >= 0x0e00 && c <= 0x0eff) || (c >= 0x3000 && c <= 0xd7af);
  }
}
