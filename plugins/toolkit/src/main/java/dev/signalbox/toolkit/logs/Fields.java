package dev.signalbox.toolkit.logs;

import dev.signalbox.api.Text;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Reads the fields of a JSON or logfmt line. Unlike a JSON library it takes a line that was cut
 * short, as long log lines are, and gives the fields before the cut.
 */
final class Fields {
  private static final int DEEPEST = 4;

  private final String text;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private int at;

  private Fields(String text, int at) {
    this.text = text;
    this.at = at;
  }

  /**
   * The fields of the object that starts at an index. Nested names are dotted, and a list is its
   * text.
   */
  static Map<String, String> ofJson(String text, int start) {
    Fields reader = new Fields(text, start);
    reader.object("", 1);
    return reader.fields;
  }

  /** The fields of a line that is all {@code name=value} pairs; else none. */
  static Map<String, String> ofLogfmt(String text) {
    Fields reader = new Fields(text, 0);
    while (reader.skip(" \t")) {
      String name = reader.until("= \t\"");
      if (name.isEmpty() || !reader.take('=')) {
        return Map.of();
      }
      reader.fields.putIfAbsent(name, reader.take('"') ? reader.string() : reader.until(" \t"));
    }
    return reader.fields;
  }

  private void object(String prefix, int depth) {
    at++;
    while (skip(" \t\r\n,") && take('"')) {
      String name = prefix + string();
      if (!skip(" \t\r\n") || !take(':') || !skip(" \t\r\n")) {
        return;
      }
      char first = text.charAt(at);
      if (first == '{' && depth < DEEPEST) {
        object(Text.shorten(name, 100) + ".", depth + 1);
      } else if (first == '{' || first == '[') {
        fields.putIfAbsent(name, nested());
      } else if (take('"')) {
        fields.putIfAbsent(name, string());
      } else {
        String value = until(",} \t\r\n");
        fields.putIfAbsent(name, value.equals("null") ? "" : value);
      }
    }
    take('}');
  }

  private String nested() {
    int start = at;
    int depth = 0;
    do {
      switch (text.charAt(at++)) {
        case '{', '[' -> depth++;
        case '}', ']' -> depth--;
        case '"' -> string();
        default -> {}
      }
    } while (depth > 0 && at < text.length());
    return text.substring(start, at);
  }

  /** The rest of a string whose opening quote has been taken. */
  private String string() {
    int start = at;
    while (at < text.length() && text.charAt(at) != '"' && text.charAt(at) != '\\') {
      at++;
    }
    if (take('"')) {
      return text.substring(start, at - 1);
    }
    StringBuilder value = new StringBuilder().append(text, start, at);
    while (at < text.length() && !take('"')) {
      char c = text.charAt(at++);
      value.append(c == '\\' && at < text.length() ? escaped() : c);
    }
    return value.toString();
  }

  private char escaped() {
    char c = text.charAt(at++);
    if (c == 'u'
        && at + 4 <= text.length()
        && text.substring(at, at + 4).chars().allMatch(HexFormat::isHexDigit)) {
      at += 4;
      return (char) HexFormat.fromHexDigits(text, at - 4, at);
    }
    return switch (c) {
      case 'n' -> '\n';
      case 't' -> '\t';
      case 'r', 'b', 'f' -> ' ';
      default -> c;
    };
  }

  private String until(String stops) {
    int start = at;
    while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  /** Passes these characters; false at the end of the text. */
  private boolean skip(String characters) {
    while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at < text.length();
  }

  private boolean take(char c) {
    boolean there = at < text.length() && text.charAt(at) == c;
    at += there ? 1 : 0;
    return there;
  }
}
