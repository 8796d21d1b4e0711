package dev.signalbox.digest.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where the archive is. Its text is fit to show. */
public sealed interface Location {
  /** A SQLite file. */
  record File(Path path) implements Location {
    @Override
    public String toString() {
      return path.toString();
    }
  }

  /**
   * A PostgreSQL database.
   *
   * @param hosts one or more of {@code host:port}, with commas
   * @param properties the driver's, user and password among them
   */
  record Server(String hosts, String database, Map<String, String> properties) implements Location {
    public Server withPassword(String password) {
      Map<String, String> all = new HashMap<>(properties);
      all.put("password", password);
      return new Server(hosts, database, all);
    }

    @Override
    public String toString() {
      return "postgresql://" + hosts;
    }
  }

  /**
   * Reads the setting. The host took it for a path, so a URL has a folder before it and one slash
   * after its scheme.
   */
  static Location of(Path setting) {
    Matcher scheme =
        Pattern.compile("(?:^|/)(?:jdbc:)?([a-zA-Z][\\w+]+):/(.*)").matcher(setting.toString());
    if (!scheme.find()) {
      return new File(setting.toAbsolutePath().normalize());
    }
    Matcher url =
        Pattern.compile(
                "(?:([^:/?]*)(?::([^/?]*))?@)?([\\w.,\\[\\]-]+(?::\\d+)?(?:,[\\w.-]+(?::\\d+)?)*|\\[[\\w:]+](?::\\d+)?)/([^/?@]+)(?:\\?(.*))?")
            .matcher(scheme.group(2));
    if (!scheme.group(1).matches("(?i)postgres(ql)?")
        || !url.matches()
        || Pattern.compile("%(?!\\p{XDigit}{2})").matcher(url.group()).find()) {
      throw new IllegalArgumentException(
          "database is neither a file nor a URL like postgresql://user:password@host:5432/database (percent-encode any / ? or % in the password, or use database_password)");
    }
    Map<String, String> properties = new HashMap<>();
    if (url.group(1) != null) {
      properties.put("user", decode(url.group(1)));
    }
    if (url.group(2) != null) {
      properties.put("password", decode(url.group(2)));
    }
    for (String pair : url.group(5) == null ? new String[0] : url.group(5).split("&")) {
      String[] parts = pair.split("=", 2);
      properties.put(decode(parts[0]), parts.length == 2 ? decode(parts[1]) : "");
    }
    return new Server(url.group(3), url.group(4), properties);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
