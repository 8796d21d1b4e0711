package dev.signalbox.host.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Secret;
import dev.signalbox.host.settings.ApiSettings;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Admits HTTP requests by their Host, Origin and Authorization headers. */
public final class Gate {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern ORIGIN =
      Pattern.compile("(?i)https?://(\\[[^]]+]|[^:/]+)(?::\\d+)?");
  private static final String BEARER = "Bearer ";

  private final ApiSettings settings;

  public Gate(ApiSettings settings) {
    this.settings = settings;
  }

  /**
   * Whether the request was meant for this server, which a page that rebinds its DNS cannot fake.
   */
  public boolean accepts(String host, @Nullable String origin) {
    if (origin == null) {
      return known(host);
    }
    Matcher page = ORIGIN.matcher(origin);
    return known(host) && page.matches() && known(page.group(1));
  }

  public Optional<Caller> caller(@Nullable String authorization) {
    Secret token = settings.token();
    if (token == null
        || authorization == null
        || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return Optional.empty();
    }
    return same(authorization.substring(BEARER.length()).strip(), token)
        ? Optional.of(new Caller("api.token", true, null, null))
        : Optional.empty();
  }

  private static boolean same(String given, Secret token) {
    try {
      // isEqual takes a time that depends only on the length of its first argument.
      return !given.isEmpty()
          && MessageDigest.isEqual(given.getBytes(UTF_8), token.reveal().getBytes(UTF_8));
    } catch (Failure unreadable) {
      return false;
    }
  }

  private boolean known(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    return LOOPBACK.matcher(name).matches()
        || settings.hosts().stream().anyMatch(name::equalsIgnoreCase);
  }
}
