package dev.signalbox.host.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Env;
import dev.signalbox.api.Range;
import dev.signalbox.api.Secret;
import dev.signalbox.host.bind.Misfit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may use the HTTP endpoint, and how much. Only {@code serve} reads this section. */
public record ApiSettings(
    @Doc("A bearer token with full access") @Env("SIGNALBOX_TOKEN") @Nullable Secret token,
    @Doc("Named bearer tokens, each with its own rights") @Default("[]") List<Token> tokens,
    @Doc("Host names accepted beside loopback and the server's own address") @Default("[]")
        List<String> hosts,
    @Doc(
            "Networks, such as `10.0.0.0/8`, whose direct callers may use the reading tools without a token")
        @Default("[]")
        List<String> anonymous,
    @Doc("PEM files for HTTPS") @Nullable Tls tls,
    @Doc("Calls that one token may have running or waiting; further ones get `busy`")
        @Default("2048")
        @Range(max = 1 << 20)
        int maxCalls,
    @Doc("Time for a request's headers to arrive, and again for its body") @Default("10s")
        Duration readTimeout,
    @Doc("Time after SIGTERM in which `/readyz` fails but new requests are still taken")
        @Default("0s")
        Duration drainDelay) {

  /** What the audit log calls {@link #token}. */
  public static final String FULL = "api.token";

  /** What the audit log calls those who need no token. */
  public static final String ANONYMOUS = "anonymous";

  public enum Scope {
    READ,
    WRITE
  }

  public record Token(
      @Doc("What the audit log calls it") String name,
      @Doc("What the caller sends after `Bearer`") Secret token,
      @Doc("`write` also allows acting tools and routes") @Default("read") Scope scope,
      @Doc("The only sources that it may use; globs are allowed") @Nullable List<String> sources,
      @Doc("The only tools that it may use; globs are allowed") @Nullable List<String> tools,
      @Doc("In place of `api.max_calls`") @Range(max = 1 << 20) @Nullable Integer maxCalls,
      @Doc("A rate limit; a minute's worth may come at once") @Range(max = 1 << 30)
          @Nullable Integer callsPerMinute) {
    /** A token that may do everything. */
    public static Token full(Secret secret) {
      return new Token(FULL, secret, Scope.WRITE, null, null, null, null);
    }
  }

  public record Tls(
      @Doc("The certificate, then any intermediates") Path cert,
      @Doc("Its private key") Path key) {}

  public ApiSettings {
    Set<String> names = new HashSet<>(List.of(FULL, ANONYMOUS));
    for (Token named : tokens) {
      if (named.name().isBlank() || !names.add(named.name())) {
        throw new IllegalArgumentException(
            "the token name \"" + named.name() + "\" is empty, reserved or used twice");
      }
    }
    for (String host : hosts) {
      if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
        throw new IllegalArgumentException(
            "the host \""
                + host
                + "\" is not a bare name like mcp.example.com, without scheme, port or wildcard");
      }
    }
    anonymous.forEach(Network::parse);
    if (readTimeout.isZero()) {
      throw new IllegalArgumentException("read_timeout is zero");
    }
    refuseShared(every(token, tokens));
  }

  /** Binds the section. A list whose items were all commented out must not come to mean "all". */
  public static ApiSettings read(Section root) {
    ApiSettings api = root.bind(Settings.Api.class).api();
    Object given =
        root.values().get("api") instanceof Map<?, ?> section ? section.get("tokens") : null;
    List<?> tokens = given instanceof List<?> list ? list : Collections.singletonList(given);
    for (int i = 0; i < tokens.size(); i++) {
      for (String key : List.of("sources", "tools")) {
        if (tokens.get(i) instanceof Map<?, ?> token
            && token.containsKey(key)
            && token.get(key) == null) {
          throw root.error(
              new Misfit("has no value", "Write [] for none, or leave the key out for all.")
                  .under(key)
                  .under("[" + i + "]")
                  .under("tokens")
                  .under("api"));
        }
      }
    }
    return api;
  }

  /** The named tokens, and {@link #token} as one of them. */
  public List<Token> everyToken() {
    return every(token, tokens);
  }

  private static List<Token> every(@Nullable Secret full, List<Token> named) {
    return Stream.concat(Stream.ofNullable(full).map(Token::full), named.stream()).toList();
  }

  private static void refuseShared(List<Token> tokens) {
    Map<String, String> owners = new HashMap<>();
    for (Token token : tokens) {
      String twin = owners.put(token.token().reveal(), token.name());
      if (twin != null) {
        throw new IllegalArgumentException(
            "the tokens \"" + twin + "\" and \"" + token.name() + "\" have the same value");
      }
    }
  }
}
