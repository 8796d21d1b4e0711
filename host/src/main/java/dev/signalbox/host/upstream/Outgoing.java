package dev.signalbox.host.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Failure;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.deadline.Alarms;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.deadline.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** One request, from its parts to its decoded reply. */
final class Outgoing implements Request {
  private static final int ERROR_BYTES = 256 * 1024;
  private static final URI ROOT = URI.create("/");

  private interface Reading<T> {
    T read(ClassicHttpResponse response, InputStream body) throws IOException;
  }

  private final Upstream upstream;
  private final String method;
  private final String path;
  private final StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
  private final StringJoiner form = new StringJoiner("&");
  private final Map<String, String> headers = new HashMap<>();
  private @Nullable String json;
  private Function<Reply, @Nullable Failure> explain = _ -> null;

  Outgoing(Upstream upstream, String method, String path) {
    this.upstream = upstream;
    this.method = method;
    this.path = path;
    if (!upstream.endpoint.query().isEmpty()) {
      query.add(upstream.endpoint.query());
    }
  }

  @Override
  public Request query(String name, @Nullable String value) {
    return add(query, name, value);
  }

  @Override
  public Request form(String name, @Nullable String value) {
    return add(form, name, value);
  }

  private Request add(StringJoiner pairs, String name, @Nullable String value) {
    if (value != null) {
      pairs.add(Targets.encode(name) + "=" + Targets.encode(value));
    }
    return this;
  }

  @Override
  public Request json(Object body) {
    json = Encoder.json(body);
    return this;
  }

  @Override
  public Request header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  @Override
  public Request onError(Function<Reply, @Nullable Failure> explanation) {
    explain = explanation;
    return this;
  }

  @Override
  public <T> T as(Class<T> type) {
    return send().as(type);
  }

  @Override
  public Reply send() {
    return execute(true, this::whole);
  }

  @Override
  public Reply exchange() {
    return execute(false, this::whole);
  }

  @Override
  public <T> T stream(Function<JsonReader, T> decoder) {
    return execute(
        true,
        (_, body) -> {
          Metered metered =
              new Metered(body, upstream.limits.streamedReplyBytes(), upstream.diagnosis);
          try (PullReader reader =
              new PullReader(
                  upstream.json.parser(metered),
                  upstream.diagnosis,
                  metered,
                  upstream.limits.bufferedReplyBytes())) {
            T value = decoder.apply(reader);
            reader.finish();
            return value;
          } catch (JacksonException e) {
            if (e.getCause() instanceof IOException broken) {
              throw broken;
            }
            throw upstream.diagnosis.notJson(e, metered.start());
          }
        });
  }

  private Reply whole(ClassicHttpResponse response, InputStream body) throws IOException {
    return new Buffered(
        response,
        new Metered(body, upstream.limits.bufferedReplyBytes(), upstream.diagnosis).readAllBytes(),
        upstream);
  }

  private <T> T execute(boolean successOnly, Reading<T> reading) {
    HttpUriRequestBase request = build();
    Deadline deadline = Deadline.current().within(upstream.timeout);
    upstream.enter(deadline);
    long start = System.nanoTime();
    Future<?> alarm = Alarms.set(deadline.left(), request::cancel);
    boolean answered = false;
    try (ClassicHttpResponse response = upstream.pool().open(request)) {
      answered = true;
      return read(request, response, successOnly, reading);
    } catch (IOException | IllegalStateException e) {
      if (deadline.left().isZero()) {
        throw upstream.diagnosis.timeout(deadline);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw Faults.canceled();
      }
      if (e instanceof IllegalStateException other) {
        throw other;
      }
      throw answered ? upstream.diagnosis.cutOff() : upstream.diagnosis.unreachable(e);
    } finally {
      alarm.cancel(false);
      upstream.leave(System.nanoTime() - start);
    }
  }

  private <T> T read(
      HttpUriRequestBase request,
      ClassicHttpResponse response,
      boolean successOnly,
      Reading<T> reading)
      throws IOException {
    try {
      HttpEntity entity = response.getEntity();
      InputStream raw = entity == null ? InputStream.nullInputStream() : entity.getContent();
      Header encoding = response.getFirstHeader("Content-Encoding");
      InputStream body =
          encoding != null && encoding.getValue().equalsIgnoreCase("gzip")
              ? new GZIPInputStream(raw, 1 << 15)
              : raw;
      if (successOnly && response.getCode() / 100 != 2) {
        throw refusal(new Buffered(response, body.readNBytes(ERROR_BYTES), upstream));
      }
      return reading.read(response, body);
    } catch (IOException | RuntimeException | Error e) {
      // Closing the response would read the rest of it first.
      request.cancel();
      throw e;
    }
  }

  private Failure refusal(Reply reply) {
    Failure explained;
    try {
      explained = explain.apply(reply);
    } catch (Failure notItsErrorForm) {
      explained = null;
    }
    return explained != null ? explained : upstream.diagnosis.status(reply);
  }

  private HttpUriRequestBase build() {
    HttpUriRequestBase request = new HttpUriRequestBase(method, ROOT);
    request.setPath(path + query);
    Map<String, String> all = upstream.headers();
    all.putAll(headers);
    all.forEach(
        (name, value) -> {
          if (value.indexOf('\n') >= 0 || value.indexOf('\r') >= 0) {
            throw new Failure(
                Failure.Kind.NOT_CONFIGURED,
                "The value for the header " + name + " has a line break in it",
                "Tell the operator.");
          }
          request.addHeader(name, value);
        });
    if (json != null) {
      request.setEntity(
          new ByteArrayEntity(json.getBytes(UTF_8), ContentType.create("application/json")));
    } else if (form.length() > 0) {
      request.setEntity(
          new ByteArrayEntity(
              form.toString().getBytes(UTF_8),
              ContentType.create("application/x-www-form-urlencoded")));
    }
    return request;
  }
}
