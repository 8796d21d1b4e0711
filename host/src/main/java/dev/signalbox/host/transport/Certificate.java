package dev.signalbox.host.transport;

import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.upstream.Pem;
import java.io.File;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.slf4j.LoggerFactory;

/** The server's certificate, which is read again when its files or their names change. */
final class Certificate {
  private final SslContextFactory.Server factory = new SslContextFactory.Server();
  private List<Object> stamp;

  Certificate(ApiSettings.Tls files) {
    stamp = stamp(files);
    factory.setSslContext(load(files));
    factory.setRenegotiationAllowed(false);
  }

  SslContextFactory.Server factory() {
    return factory;
  }

  /** Files that do not load, as in the middle of a renewal, leave the last certificate in use. */
  void follow(ApiSettings.Tls files) {
    List<Object> now = stamp(files);
    if (now.equals(stamp)) {
      return;
    }
    stamp = now;
    try {
      SSLContext context = load(files);
      factory.reload(stopped -> stopped.setSslContext(context));
    } catch (Exception e) {
      LoggerFactory.getLogger("signalbox")
          .warn("The last certificate stays in use: {}", e.getMessage());
    }
  }

  private static SSLContext load(ApiSettings.Tls files) {
    try {
      return Pem.context(null, files.cert(), files.key());
    } catch (Misfit misfit) {
      throw new SettingsException(misfit.what("api.tls"));
    }
  }

  private static List<Object> stamp(ApiSettings.Tls files) {
    File cert = files.cert().toFile();
    File key = files.key().toFile();
    return List.of(files, cert.lastModified(), cert.length(), key.lastModified(), key.length());
  }
}
