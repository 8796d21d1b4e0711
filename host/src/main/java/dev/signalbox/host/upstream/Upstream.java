package dev.signalbox.host.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.safety.TextCleaner;
import dev.signalbox.host.settings.Limits;
import dev.signalbox.host.settings.SourceSettings;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One backend as its settings describe it: where it is, what to send it, and how much at once. */
public final class Upstream implements Http {
  final Endpoint endpoint;
  final Limits limits;
  final JsonText json;
  final Duration timeout;
  final Diagnosis diagnosis;

  private final SourceSettings settings;
  private final Secrets secrets;
  private final @Nullable Endpoint proxy;
  private final @Nullable SSLContext tls;
  private final Semaphore turns;
  private final AtomicInteger waiting = new AtomicInteger();
  private final Timings timings = new Timings();
  private final boolean gzip;
  private @Nullable Pool pool;

  /**
   * Checks the settings, and throws a {@link Misfit} under the key at fault. It opens no
   * connection.
   *
   * @param subject how errors name it, such as {@code Source "prod"}
   */
  public Upstream(String subject, SourceSettings settings, Limits limits, Secrets secrets) {
    this.settings = settings;
    this.limits = limits;
    this.secrets = secrets;
    endpoint = checked("url", () -> endpoint(requireNonNull(settings.url())));
    String via = settings.proxy();
    proxy = via == null ? null : checked("proxy", () -> endpoint(via));
    SourceSettings.Tls files = settings.tls();
    tls =
        files.ca() == null && files.cert() == null
            ? null
            : checked("tls", () -> Pem.context(files.ca(), files.cert(), files.key()));
    json = JsonText.of(limits.jsonDepth());
    timeout = requireNonNullElse(settings.timeout(), limits.callTimeout());
    if (timeout.isZero()) {
      throw new Misfit("is zero", "Give it a length, such as 30s.").under("timeout");
    }
    turns = new Semaphore(settings.maxConcurrent(), true);
    // Compressing costs a server more time than it saves on loopback.
    gzip = proxy != null || !endpoint.isLoopback();
    diagnosis =
        new Diagnosis(
            subject + " (" + endpoint + ")",
            settings.type(),
            new TextCleaner(true, secrets),
            secrets);
  }

  /** A client with no credentials but those in its URL. */
  public static Upstream bare(String name, String url, Limits limits, Secrets secrets) {
    try {
      return new Upstream(
          name,
          Binder.REPLIES.bind(SourceSettings.class, Map.of("name", name, "type", name, "url", url)),
          limits,
          secrets);
    } catch (Misfit misfit) {
      throw Failure.invalidArgument(name + " " + misfit.what("url"), misfit.advice());
    }
  }

  @Override
  public Request request(String method, String path, String... values) {
    return new Outgoing(this, method, Targets.path(endpoint, path, values));
  }

  /** The failure for a reply whose status is not 2xx. */
  public Failure refusal(Reply reply) {
    return diagnosis.status(reply);
  }

  /** The headers of every request, with each secret as it is now. */
  Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Accept", "application/json");
    if (gzip) {
      headers.put("Accept-Encoding", "gzip");
    }
    if (settings.tenant() != null) {
      headers.put("X-Scope-OrgID", settings.tenant());
    }
    SourceSettings.Auth auth = settings.auth();
    String user =
        auth.username() == null
            ? endpoint.user()
            : auth.username() + ":" + (auth.password() == null ? "" : auth.password().reveal());
    if (auth.bearer() != null) {
      headers.put("Authorization", "Bearer " + auth.bearer().reveal());
    } else if (auth.apiKey() != null) {
      headers.put("Authorization", "ApiKey " + auth.apiKey().reveal());
    } else if (user != null) {
      headers.put(
          "Authorization",
          "Basic "
              + secrets.remember(
                  Base64.getEncoder()
                      .encodeToString((user.contains(":") ? user : user + ":").getBytes(UTF_8))));
    }
    settings.headers().forEach((name, value) -> headers.put(name, value.reveal()));
    return headers;
  }

  /** Waits for a turn, which {@link #leave} gives back. */
  void enter(Deadline deadline) {
    try {
      if (deadline.left().isZero()) {
        throw diagnosis.timeout(deadline);
      }
      if (turns.tryAcquire(0, TimeUnit.SECONDS)) {
        return;
      }
      try {
        if (waiting.incrementAndGet() > settings.maxWaiting()) {
          throw diagnosis.busy();
        }
        if (!turns.tryAcquire(deadline.left().toNanos(), TimeUnit.NANOSECONDS)) {
          throw diagnosis.timeout(deadline);
        }
      } finally {
        waiting.decrementAndGet();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Faults.canceled();
    }
  }

  void leave(long nanos) {
    timings.add(nanos);
    turns.release();
  }

  public Timings timings() {
    return timings;
  }

  public int running() {
    return settings.maxConcurrent() - turns.availablePermits();
  }

  public int waiting() {
    return turns.getQueueLength();
  }

  synchronized Pool pool() {
    if (pool == null) {
      pool = new Pool(endpoint, proxy, tls, settings.maxConcurrent());
    }
    return pool;
  }

  public synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }

  private Endpoint endpoint(String url) {
    Endpoint parsed = Endpoint.parse(url);
    if (parsed.user() != null) {
      secrets.remember(parsed.user().substring(parsed.user().indexOf(':') + 1));
    }
    return parsed;
  }

  private static <T> T checked(String key, Supplier<T> value) {
    try {
      return value.get();
    } catch (Misfit misfit) {
      throw misfit.under(key);
    }
  }
}
