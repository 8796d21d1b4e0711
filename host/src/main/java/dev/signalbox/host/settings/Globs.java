package dev.signalbox.host.settings;

import java.util.List;
import java.util.regex.Pattern;

/** Names in which {@code *} stands for any text and {@code ?} for one character. */
public final class Globs {
  private Globs() {}

  public static boolean match(List<String> globs, String name) {
    for (String glob : globs) {
      boolean wild = glob.contains("*") || glob.contains("?");
      if (wild
          ? name.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"))
          : glob.equals(name)) {
        return true;
      }
    }
    return false;
  }
}
