package dev.signalbox.host.safety;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The configured secrets' values, so that text can be cleared of them wherever it came from. */
public final class Secrets {
  public static final String MASK = "***";

  // A shorter secret, such as "admin", is also an ordinary word in data; in data it is left alone.
  private static final int DISTINCTIVE = 8;
  private static final int SHORTEST = 3;
  private static final int LONGEST_WORD = 20;

  private volatile List<String> values = List.of();
  private final Set<String> words = ConcurrentHashMap.newKeySet();

  /** Notes a value, and its URL-encoded form, and returns it. */
  public String remember(String value) {
    if (value.length() >= SHORTEST && !values.contains(value)) {
      synchronized (this) {
        values =
            Stream.concat(values.stream(), Stream.of(value, URLEncoder.encode(value, UTF_8)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
      }
    }
    return value;
  }

  /**
   * Notes a header's value, and returns it. A plain word in a header that is not named like a
   * credential, as in {@code X-Team: payments}, is also a label value, so data keeps it.
   */
  public String rememberHeader(String name, String value) {
    if (value.length() <= LONGEST_WORD
        && value.matches("[a-z]+([-_/][a-z]+)?")
        && !name.matches("(?i).*(auth|key|token|secret|pass|cookie|sig|cred|session).*")) {
      words.add(value);
      return value;
    }
    if (value.matches("(?i)(bearer|basic|apikey|token) .+")) {
      remember(value.substring(value.indexOf(' ')).strip());
    }
    return remember(value);
  }

  /** For errors and logs, where an upstream may have echoed what it was sent. */
  public String strike(String text) {
    return strike(strike(text, values, SHORTEST), words, SHORTEST);
  }

  /** For the data in an answer. */
  public String strikeData(String text) {
    return strike(text, values, DISTINCTIVE);
  }

  private static String strike(String text, Collection<String> values, int shortest) {
    String clear = text;
    for (String value : values) {
      if (value.length() >= DISTINCTIVE) {
        clear = clear.replace(value, MASK);
      } else if (value.length() >= shortest && clear.contains(value)) {
        clear =
            clear.replaceAll(
                "(?<![\\p{Alnum}_])" + Pattern.quote(value) + "(?![\\p{Alnum}_])", MASK);
      }
    }
    return clear;
  }
}
