package dev.signalbox.host.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Failure;
import dev.signalbox.host.settings.ApiSettings;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tokens as they were at one moment, kept as digests so that all are of one length. */
final class Keyring {
  private record Key(byte[] digest, Caller caller) {}

  private final List<Key> keys = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  /** A token that cannot be read, or that has come to equal another, admits nobody. */
  Keyring(List<ApiSettings.Token> tokens) {
    Map<String, List<ApiSettings.Token>> byValue = new LinkedHashMap<>();
    for (ApiSettings.Token token : tokens) {
      try {
        byValue.computeIfAbsent(token.token().reveal(), _ -> new ArrayList<>()).add(token);
      } catch (Failure unreadable) {
        faults.add("The token \"" + token.name() + "\" admits nobody. " + unreadable.what());
      }
    }
    byValue.forEach(
        (value, holders) -> {
          if (value.isEmpty() || holders.size() > 1) {
            holders.forEach(
                token ->
                    faults.add(
                        "The token \""
                            + token.name()
                            + "\" admits nobody: it is empty, or the same as another."));
          } else {
            keys.add(new Key(digest(value.getBytes(UTF_8)), Caller.holding(holders.getFirst())));
          }
        });
  }

  List<String> faults() {
    return faults;
  }

  /** Compares with every key, so that the time taken tells neither which matched nor how nearly. */
  Optional<Caller> holder(String given) {
    // HTTP hands a header's bytes over as Latin-1.
    byte[] digest = digest(given.getBytes(ISO_8859_1));
    Caller found = null;
    for (Key key : keys) {
      if (MessageDigest.isEqual(digest, key.digest())) {
        found = key.caller();
      }
    }
    return Optional.ofNullable(found);
  }

  private static byte[] digest(byte[] value) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(value);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
