package dev.signalbox.host.upstream;

import java.io.IOException;
import java.net.SocketException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** The connections to one endpoint. It follows no redirect and keeps no cookie. */
final class Pool {
  private final HttpHost target;
  private final PoolingHttpClientConnectionManager connections;
  private final CloseableHttpClient client;

  Pool(Endpoint endpoint, @Nullable Endpoint proxy, @Nullable SSLContext tls, int size) {
    target = host(endpoint);
    connections =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setConnectionFactory(
                ManagedHttpClientConnectionFactory.builder()
                    .http1Config(
                        Http1Config.custom()
                            .setMaxLineLength(32_768)
                            .setMaxHeaderCount(200)
                            .build())
                    .build())
            // Setting up TLS takes a fifth of a second, so it waits for the first HTTPS connection.
            .setTlsSocketStrategy(
                (socket, host, port, attachment, context) ->
                    (tls == null
                            ? DefaultClientTlsStrategy.createDefault()
                            : new DefaultClientTlsStrategy(tls))
                        .upgrade(socket, host, port, attachment, context))
            // The request's deadline is the only timeout.
            .setDefaultSocketConfig(
                SocketConfig.custom().setSoTimeout(Timeout.DISABLED).setTcpNoDelay(true).build())
            .setDefaultConnectionConfig(
                ConnectionConfig.custom().setConnectTimeout(Timeout.DISABLED).build())
            .setMaxConnTotal(size)
            .setMaxConnPerRoute(size)
            .build();
    HttpClientBuilder builder =
        HttpClientBuilder.create()
            .setConnectionManager(connections)
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setProtocolUpgradeEnabled(false)
                    .setAuthenticationEnabled(proxy != null && proxy.user() != null)
                    .setConnectionKeepAlive(TimeValue.ofSeconds(50))
                    .build())
            .setUserAgent("signalbox")
            .setDefaultCookieSpecRegistry(_ -> null)
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement()
            .disableContentCompression()
            .disableConnectionState();
    if (proxy != null) {
      builder.setProxy(host(proxy));
      if (proxy.user() != null) {
        String[] user = proxy.user().split(":", 2);
        BasicCredentialsProvider credentials = new BasicCredentialsProvider();
        credentials.setCredentials(
            new AuthScope(host(proxy)),
            new UsernamePasswordCredentials(
                user[0], (user.length > 1 ? user[1] : "").toCharArray()));
        builder.setDefaultCredentialsProvider(credentials);
      }
    }
    client = builder.build();
  }

  /** Sends a request; a second time only if the server had closed a pooled connection. */
  ClassicHttpResponse open(HttpUriRequestBase request) throws IOException {
    HttpClientContext context = HttpClientContext.create();
    try {
      return client.executeOpen(target, request, context);
    } catch (NoHttpResponseException | SocketException | SSLException e) {
      EndpointDetails used = context.getEndpointDetails();
      if (used == null
          || used.getResponseCount() == 0
          || request.isCancelled()
          || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      connections.closeIdle(TimeValue.ZERO_MILLISECONDS);
      return client.executeOpen(target, request, HttpClientContext.create());
    }
  }

  void close() {
    client.close(CloseMode.IMMEDIATE);
  }

  private static HttpHost host(Endpoint endpoint) {
    boolean usual = endpoint.port() == (endpoint.scheme().equals("https") ? 443 : 80);
    return new HttpHost(
        endpoint.scheme(),
        endpoint.host().replace("[", "").replace("]", ""),
        usual ? -1 : endpoint.port());
  }
}
