package dev.signalbox.host.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Reply;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import java.time.Instant;
import java.util.Optional;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import tools.jackson.core.JacksonException;

/** A reply that has been read whole. */
final class Buffered implements Reply {
  private final HttpResponse response;
  private final byte[] body;
  private final Upstream upstream;

  Buffered(HttpResponse response, byte[] body, Upstream upstream) {
    this.response = response;
    this.body = body;
    this.upstream = upstream;
  }

  @Override
  public int status() {
    return response.getCode();
  }

  @Override
  public Optional<String> header(String name) {
    return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
  }

  @Override
  public Optional<Instant> date() {
    return header("Date").map(DateUtils::parseStandardDate);
  }

  @Override
  public String text() {
    return new String(body, UTF_8);
  }

  @Override
  public String excerpt() {
    return upstream.diagnosis.excerpt(text());
  }

  @Override
  public <T> T as(Class<T> type) {
    try {
      return Binder.REPLIES.bind(type, upstream.json.read(body));
    } catch (JacksonException e) {
      throw upstream.diagnosis.notJson(e, text());
    } catch (Misfit misfit) {
      throw upstream.diagnosis.unexpected(misfit.what("its JSON"));
    }
  }
}
