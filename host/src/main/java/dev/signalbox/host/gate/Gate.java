package dev.signalbox.host.gate;

import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.Network;
import java.net.InetAddress;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Admits HTTP requests by where they come from and the token that they carry. */
public final class Gate {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern ORIGIN =
      Pattern.compile("(?i)https?://(\\[[^]]+]|[^:/]+)(?::\\d+)?");
  private static final Pattern FORWARDING =
      Pattern.compile("(?i)via|.*forwarded.*|.*(real|client|connecting)-ip|x-envoy-.*");
  private static final Caller ANONYMOUS = new Caller(ApiSettings.ANONYMOUS, false, null, null);
  private static final String BEARER = "Bearer ";

  // Token files are looked at this often, rather than for each request.
  private static final long FRESH_NANOS = 200_000_000;

  private record Reading(ApiSettings api, List<Network> open, Keyring keys, long nanos) {}

  private final Supplier<ApiSettings> current;
  private final List<ApiSettings.Token> extra;
  private final String name;
  private volatile Reading last;

  /**
   * A gate that follows the settings.
   *
   * @param extra tokens that hold beside those of the settings, such as the demo's
   * @param name the name that the server was told to listen on
   */
  public Gate(Supplier<ApiSettings> current, List<ApiSettings.Token> extra, String name) {
    this.name = name;
    this.current = current;
    this.extra = extra;
    last = read();
  }

  public ApiSettings settings() {
    return current.get();
  }

  /**
   * Whether the request was meant for this server, which a page that rebinds its DNS cannot fake.
   *
   * @param own the address that the request came to
   */
  public boolean accepts(String host, @Nullable String origin, InetAddress own) {
    if (origin == null) {
      return known(host, own);
    }
    Matcher page = ORIGIN.matcher(origin);
    return known(host, own) && page.matches() && known(page.group(1), own);
  }

  /** The holder of the token in an Authorization header. */
  public Optional<Caller> holder(String authorization) {
    return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? reading().keys().holder(authorization.substring(BEARER.length()).strip())
        : Optional.empty();
  }

  /** The rights of a request with no token. One that a proxy passed on could be anyone's. */
  public Optional<Caller> stranger(InetAddress from, Collection<String> headerNames) {
    return reading().open().stream().anyMatch(network -> network.contains(from))
            && headerNames.stream().noneMatch(FORWARDING.asMatchPredicate())
        ? Optional.of(ANONYMOUS)
        : Optional.empty();
  }

  private boolean known(String host, InetAddress own) {
    return LOOPBACK.matcher(host).matches()
        || settings().hosts().stream().anyMatch(host::equalsIgnoreCase)
        || host.equalsIgnoreCase(name)
        || isLiteral(host, own);
  }

  private static boolean isLiteral(String host, InetAddress address) {
    try {
      return InetAddress.ofLiteral(host).equals(address);
    } catch (IllegalArgumentException aName) {
      return false;
    }
  }

  private Reading reading() {
    Reading reading = last;
    return isFresh(reading) ? reading : refresh();
  }

  @SuppressWarnings("ReferenceEquality") // Each reload makes a new object.
  private boolean isFresh(Reading reading) {
    return reading.api() == current.get() && System.nanoTime() - reading.nanos() < FRESH_NANOS;
  }

  private synchronized Reading refresh() {
    Reading old = last;
    if (isFresh(old)) {
      return old;
    }
    Reading fresh = read();
    fresh.keys().faults().stream()
        .filter(fault -> !old.keys().faults().contains(fault))
        .forEach(LoggerFactory.getLogger("signalbox")::warn);
    last = fresh;
    return fresh;
  }

  private Reading read() {
    ApiSettings api = current.get();
    return new Reading(
        api,
        api.anonymous().stream().map(Network::parse).toList(),
        new Keyring(Stream.concat(api.everyToken().stream(), extra.stream()).toList()),
        System.nanoTime());
  }
}
