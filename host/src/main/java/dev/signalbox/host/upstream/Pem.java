package dev.signalbox.host.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.settings.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContextBuilder;
import org.jspecify.annotations.Nullable;

/** TLS from PEM files. */
public final class Pem {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN ((?:RSA |EC )?)PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");
  private static final int SEQUENCE = 0x30;
  private static final int OCTETS = 0x04;

  private Pem() {}

  /** Throws a {@link Misfit} that names the file at fault. */
  public static SSLContext context(@Nullable Path ca, @Nullable Path cert, @Nullable Path key) {
    try {
      SSLContextBuilder builder = SSLContextBuilder.create();
      if (ca != null) {
        KeyStore trusted = emptyStore();
        for (Certificate certificate : certificates(ca)) {
          trusted.setCertificateEntry("ca" + trusted.size(), certificate);
        }
        builder.loadTrustMaterial(trusted, null);
      }
      if (cert != null && key != null) {
        Certificate[] chain = certificates(cert);
        KeyStore own = emptyStore();
        PrivateKey secret = privateKey(key, chain[0]);
        if (!signsFor(secret, chain[0])) {
          throw new GeneralSecurityException(
              key + " is not the key of the first certificate in " + cert);
        }
        own.setKeyEntry("key", secret, new char[0], chain);
        builder.loadKeyMaterial(own, new char[0]);
      }
      return builder.build();
    } catch (GeneralSecurityException | IOException | SettingsException e) {
      throw new Misfit("cannot be used: " + e.getMessage(), "");
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }

  private static Certificate[] certificates(Path file) throws GeneralSecurityException {
    // A combined file may also hold the key, which the certificate reader would stumble on.
    String blocks =
        Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
            .matcher(TextFiles.read(file))
            .results()
            .map(block -> block.group() + "\n")
            .collect(joining());
    if (blocks.isEmpty()) {
      throw new GeneralSecurityException(file + " holds no PEM certificate");
    }
    return CertificateFactory.getInstance("X.509")
        .generateCertificates(new ByteArrayInputStream(blocks.getBytes(UTF_8)))
        .toArray(Certificate[]::new);
  }

  private static PrivateKey privateKey(Path file, Certificate certificate)
      throws GeneralSecurityException {
    Matcher pem = KEY.matcher(TextFiles.read(file));
    if (!pem.find()) {
      throw new GeneralSecurityException(file + " holds no PEM private key without a passphrase");
    }
    byte[] key = Base64.getMimeDecoder().decode(pem.group(2));
    if (!pem.group(1).isEmpty()) {
      // The JDK reads only PKCS #8, which is the older form wrapped with the certificate's
      // algorithm.
      byte[] info = certificate.getPublicKey().getEncoded();
      int start = info[1] >= 0 ? 2 : 2 + (info[1] & 0x7f);
      byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
      key = der(SEQUENCE, new byte[] {2, 1, 0}, algorithm, der(OCTETS, key));
    }
    return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(key));
  }

  private static boolean signsFor(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    if (key instanceof RSAKey own && certificate.getPublicKey() instanceof RSAKey certified) {
      return own.getModulus().equals(certified.getModulus());
    }
    Signature signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : key.getAlgorithm());
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    return signature.verify(signed);
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteBuffer der =
        ByteBuffer.allocate(4 + length).put((byte) tag).put((byte) 0x82).putShort((short) length);
    Arrays.stream(parts).forEach(der::put);
    return der.array();
  }
}
