package dev.signalbox.host.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Key;
import dev.signalbox.api.Range;
import dev.signalbox.api.Secret;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every source may set, whatever its type. */
public record SourceSettings(
    @Doc("What callers pass as `source`") String name,
    @Doc("A source type that a plugin offers") String type,
    @Doc("Base URL of the backend's API") @Nullable String url,
    @Doc("What the source holds, for callers choosing one") @Nullable String description,
    @Doc("Use this source when several fit and none is named") @Key("default") @Default("false")
        boolean preferred,
    @Doc("Sent as `X-Scope-OrgID`") @Nullable String tenant,
    @Doc("Time for one call; by default `limits.call_timeout`") @Nullable Duration timeout,
    @Doc("Credentials, of one kind") @Default("{}") Auth auth,
    @Doc("Further request headers; their values count as secrets") @Default("{}")
        Map<String, Secret> headers,
    @Doc("PEM files for HTTPS") @Default("{}") Tls tls,
    @Doc("URL of an HTTP proxy") @Nullable String proxy,
    @Doc("Mask credentials in log text") @Default("true") boolean mask,
    @Doc("Requests sent at once") @Default("32") @Range(max = 4096) int maxConcurrent,
    @Doc("Requests that may wait their turn; further ones get `busy`")
        @Default("4096")
        @Range(min = 0)
        int maxWaiting) {

  public record Auth(
      @Doc("Sent as `Authorization: Bearer`") @Nullable Secret bearer,
      @Doc("Sent as `Authorization: ApiKey`") @Nullable Secret apiKey,
      @Doc("For basic authentication") @Nullable String username,
      @Doc("For basic authentication") @Nullable Secret password) {
    public Auth {
      if (Stream.of(bearer, apiKey, username).filter(Objects::nonNull).count() > 1) {
        throw new IllegalArgumentException(
            "it takes only one of a bearer token, an API key and a username");
      }
      if (password != null && username == null) {
        throw new IllegalArgumentException("a password needs a username");
      }
    }
  }

  public record Tls(
      @Doc("Certificates to trust in place of the runtime's") @Nullable Path ca,
      @Doc("Client certificate, for mutual TLS") @Nullable Path cert,
      @Doc("Its private key") @Nullable Path key) {
    public Tls {
      if ((cert == null) != (key == null)) {
        throw new IllegalArgumentException("cert and key go together");
      }
    }
  }
}
