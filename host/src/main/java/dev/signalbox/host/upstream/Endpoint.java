package dev.signalbox.host.upstream;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.host.bind.Misfit;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A base URL, split so that only its origin can be shown.
 *
 * @param path encoded, and without a trailing slash
 * @param query encoded; empty if there is none
 * @param user {@code name:password} from the URL, decoded
 */
public record Endpoint(
    String scheme,
    String host,
    int port,
    String path,
    boolean slash,
    String query,
    @Nullable String user) {
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:(.*)@)?([\\w.-]+|\\[[0-9A-Fa-f:.]+])(?::(\\d{1,5}))?");

  /** Throws a {@link Misfit} that does not quote the URL, which may hold a secret. */
  public static Endpoint parse(String url) {
    URI uri;
    try {
      uri = new URI(url.strip());
    } catch (URISyntaxException e) {
      throw misfit("is not a valid URL (" + e.getReason().toLowerCase(Locale.ROOT) + ")");
    }
    String scheme = requireNonNullElse(uri.getScheme(), "").toLowerCase(Locale.ROOT);
    if (!scheme.equals("http") && !scheme.equals("https")) {
      throw misfit("does not start with http:// or https://");
    }
    // URI gives no host for a name with an underscore, which container networks often have.
    Matcher authority = AUTHORITY.matcher(requireNonNullElse(uri.getAuthority(), ""));
    if (!authority.matches()) {
      throw misfit("has no valid host and port");
    }
    int port =
        authority.group(3) != null
            ? Integer.parseInt(authority.group(3))
            : scheme.equals("https") ? 443 : 80;
    if (port < 1 || port > 65_535) {
      throw misfit("has a port outside 1 to 65535");
    }
    String path = uri.getRawPath();
    return new Endpoint(
        scheme,
        authority.group(2),
        port,
        path.replaceFirst("/+$", ""),
        path.endsWith("/"),
        requireNonNullElse(uri.getRawQuery(), ""),
        authority.group(1));
  }

  private static Misfit misfit(String problem) {
    return new Misfit(problem, "Write it like https://host:9090/prefix.");
  }

  boolean isLoopback() {
    return host.equals("localhost") || host.equals("[::1]") || host.matches("127(\\.\\d+){3}");
  }

  /** Scheme, host and port: all of a URL that is ever shown. */
  @Override
  public String toString() {
    return scheme + "://" + host + ":" + port;
  }
}
