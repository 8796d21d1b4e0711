package dev.signalbox.host.settings;

import java.math.BigInteger;
import java.net.InetAddress;

/** The addresses that share their first bits with one address. */
public record Network(InetAddress base, int bits) {
  /** Reads {@code 10.0.0.0/8}, {@code fd00::/8} or one address. No name is looked up. */
  public static Network parse(String text) {
    String[] parts = text.split("/", 2);
    try {
      InetAddress base = InetAddress.ofLiteral(parts[0]);
      int all = 8 * base.getAddress().length;
      int bits = parts.length == 1 ? all : Integer.parseInt(parts[1]);
      // The JDK would read the short form 10.1 as 10.0.0.1.
      if (bits >= 0 && bits <= all && (all > 32 || base.getHostAddress().equals(parts[0]))) {
        return new Network(base, bits);
      }
    } catch (IllegalArgumentException e) {
      throw misread(text);
    }
    throw misread(text);
  }

  public boolean contains(InetAddress address) {
    byte[] own = base.getAddress();
    byte[] other = address.getAddress();
    return own.length == other.length
        && new BigInteger(1, own).xor(new BigInteger(1, other)).bitLength()
            <= 8 * own.length - bits;
  }

  private static IllegalArgumentException misread(String text) {
    return new IllegalArgumentException(
        "\"" + text + "\" is not a network like 10.0.0.0/8 or fd00::/8");
  }
}
