package dev.signalbox.toolkit.series;

import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Label sets as PromQL writes them. */
public final class Labels {
  public static final String NAME = "__name__";

  private Labels() {}

  /** The name first, then the other labels sorted, all on one line: {@code up{job="node"}}. */
  public static String format(Map<String, String> labels) {
    StringJoiner inside = new StringJoiner(", ", "{", "}");
    String name = labels.getOrDefault(NAME, "");
    boolean plain = isPlain(name.replace(':', '_'));
    if (!plain && !name.isEmpty()) {
      inside.add(quote(name));
    }
    new TreeMap<>(labels)
        .forEach(
            (label, value) -> {
              if (!label.equals(NAME)) {
                inside.add(name(label) + "=" + quote(value));
              }
            });
    return plain ? name + (labels.size() == 1 ? "" : inside) : inside.toString();
  }

  /** A label's name, quoted only if it needs it, since older servers take no quotes. */
  public static String name(String label) {
    return isPlain(label) ? label : quote(label);
  }

  /** A string literal of PromQL and LogQL, in which the text can only be data. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        case '\t' -> quoted.append("\\t");
        default -> {
          if (Character.isISOControl(c) || c == '\u2028' || c == '\u2029') {
            quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            quoted.append(c);
          }
        }
      }
    }
    return quoted.append('"').toString();
  }

  /** Narrows {@code shared} to the labels that this set has too. */
  public static void keepShared(Map<String, String> shared, Map<String, String> labels) {
    shared.entrySet().removeIf(label -> !label.getValue().equals(labels.get(label.getKey())));
  }

  public static Map<String, String> without(Map<String, String> labels, Set<String> names) {
    Map<String, String> rest = new TreeMap<>(labels);
    rest.keySet().removeAll(names);
    return rest;
  }

  private static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c != '_'
          && !(c >= 'a' && c <= 'z')
          && !(c >= 'A' && c <= 'Z')
          && !(i > 0 && c >= '0' && c <= '9')) {
        return false;
      }
    }
    return !name.isEmpty();
  }
}
