package dev.signalbox.elasticsearch;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a caller's {@code index} may name: indices alone, and only those of the source. */
final class Indices {
  /** The server refuses a request line over 4 KiB, and encoding triples a character. */
  private static final int LONGEST = 1000;

  /**
   * A leading underscore is an endpoint, angle brackets are date math, and a colon is another
   * cluster.
   */
  private static final Pattern NAME = Pattern.compile("(?![_+-])[^\\s\\p{Cntrl}\\\\/?\"<>|#:%]+");

  private static final Pattern CLUSTER = Pattern.compile("^[\\w*-]+:");

  private final String standard;
  private final List<String> allowed;
  private final List<String> excluded;

  Indices(@Nullable String confinement, String prefix) {
    List<String> parts = parts(confinement == null ? prefix + "-*" : confinement);
    standard = String.join(",", parts);
    allowed =
        confinement == null
            ? List.of()
            : parts.stream().filter(part -> !part.startsWith("-")).toList();
    excluded =
        confinement == null
            ? List.of()
            : parts.stream().filter(part -> part.startsWith("-")).toList();
  }

  /** The expression to send for a caller's, or for none the source's default. */
  String choose(@Nullable String index) {
    if (index == null) {
      return standard;
    }
    List<String> parts = new ArrayList<>(parts(index));
    for (String part : parts) {
      if (!part.startsWith("-") && !allows(part)) {
        throw allowed.isEmpty()
            ? Failure.invalidArgument(
                "index " + quote(part) + " is on another cluster",
                "Only a source's own index setting can name one.")
            : new Failure(
                Failure.Kind.PERMISSION_DENIED,
                "index "
                    + quote(part)
                    + " reaches outside this source, which is confined to "
                    + quote(standard),
                "Name indices within that.");
      }
    }
    if (index.contains("*")) {
      parts.addAll(excluded);
    }
    return String.join(",", parts);
  }

  /** Everything that callers may read. */
  String all() {
    return allowed.isEmpty() ? "*" : standard;
  }

  /**
   * Whether all that a name or pattern can match is the source's, its exclusions applied
   * afterwards.
   */
  boolean allows(String part) {
    if (allowed.isEmpty()) {
      return !part.contains(":");
    }
    return allowed.stream().anyMatch(pattern -> covers(pattern, part))
        && excluded.stream().noneMatch(exclusion -> covers(exclusion.substring(1), part));
  }

  static String quote(String text) {
    return '"' + Text.shorten(text, 120) + '"';
  }

  /** The part's own stars are plain characters here, which only a star of the pattern matches. */
  private static boolean covers(String pattern, String part) {
    if (part.contains(":") != pattern.contains(":")
        || local(part).startsWith(".") != local(pattern).startsWith(".")) {
      return false;
    }
    String[] pieces = pattern.split("\\*", -1);
    if (pieces.length == 1 || !part.startsWith(pieces[0])) {
      return pattern.equals(part);
    }
    int at = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      at = part.indexOf(pieces[i], at);
      if (at < 0) {
        return false;
      }
      at += pieces[i].length();
    }
    return part.substring(at).endsWith(pieces[pieces.length - 1]);
  }

  private static String local(String part) {
    return CLUSTER.matcher(part).replaceFirst("");
  }

  private static List<String> parts(String index) {
    if (index.length() > LONGEST) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "index is over " + LONGEST + " characters",
          "Use a pattern with *.");
    }
    List<String> parts = Stream.of(index.split(",", -1)).map(String::strip).toList();
    boolean wildcard = false;
    for (String part : parts) {
      // OpenSearch ignores the exclusion of a data stream by its plain name, and heeds a pattern.
      String name =
          local(wildcard && part.startsWith("-") && part.contains("*") ? part.substring(1) : part);
      if (!NAME.matcher(name).matches() || name.equals(".") || name.equals("..")) {
        throw Failure.invalidArgument(
            "index " + quote(index) + " is not a list of index names",
            "Give names or * patterns, separated by commas, such as platform-loans-*. What is left out must be a pattern, after another: logs-*,-logs-audit*.");
      }
      wildcard |= part.contains("*");
    }
    return parts;
  }
}
