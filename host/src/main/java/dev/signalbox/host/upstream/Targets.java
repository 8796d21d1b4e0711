package dev.signalbox.host.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import java.net.URLEncoder;

/** Builds request targets in which a value can only ever be data. */
final class Targets {
  private Targets() {}

  static String path(Endpoint endpoint, String template, String... values) {
    String[] parts = template.split("\\{}", -1);
    if (parts.length != values.length + 1
        || template.contains("?")
        || (!template.isEmpty() && !template.startsWith("/"))) {
      throw new IllegalArgumentException(
          "The path "
              + template
              + " must start with /, have no ?, and have one {} for each of its "
              + values.length
              + " values");
    }
    StringBuilder path = new StringBuilder(endpoint.path()).append(parts[0]);
    for (int i = 0; i < values.length; i++) {
      // Some proxies decode %2F before they resolve dots, so a value's own parts are checked too.
      if (values[i].isEmpty() || climbs(values[i])) {
        throw refused(values[i]);
      }
      path.append(encode(values[i])).append(parts[i + 1]);
    }
    if (climbs(path.substring(endpoint.path().length()))) {
      throw refused("..");
    }
    return path.isEmpty() || (template.isEmpty() && endpoint.slash())
        ? path + "/"
        : path.toString();
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static boolean climbs(String path) {
    String closed = "/" + path.replace('\\', '/') + "/";
    return closed.contains("/./") || closed.contains("/../");
  }

  private static Failure refused(String value) {
    return Failure.invalidArgument(
        "\"" + Text.shorten(value, 60) + "\" cannot be part of a path",
        "Give a name that is not empty, \".\" or \"..\".");
  }
}
