package dev.signalbox.prometheus;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Http;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Request;
import dev.signalbox.api.Series;
import dev.signalbox.api.SourceContext;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.query.NamedQueries;
import dev.signalbox.toolkit.series.RangeReport;
import dev.signalbox.toolkit.wire.Envelope;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One Prometheus server. */
final class Prometheus implements Metrics, Alerts {
  static final Envelope ENVELOPE =
      new Envelope(
          "Prometheus", "prometheus_search_metrics and prometheus_label_values find valid names.");

  /** Proxies refuse long URLs, so a longer query goes in a form. */
  private static final int LONGEST_IN_URL = 2000;

  record Settings(
      @Doc("Named PromQL queries, for `query_metrics` and the digest") @Default("[]")
          List<Query> queries,
      @Doc("How ranges are shown when a call does not say") @Default("summary")
          RangeReport.Detail detail) {
    Settings {
      NamedQueries.check(queries);
    }
  }

  private record Build(Data data) {
    record Data(String version) {}
  }

  private final Http http;
  private final Cleaner cleaner;
  private final Settings settings;
  private final int longestInUrl;

  Prometheus(SourceContext context, Settings settings) {
    this(context.http(), context.cleaner(), settings, LONGEST_IN_URL);
  }

  private Prometheus(Http http, Cleaner cleaner, Settings settings, int longestInUrl) {
    this.http = http;
    this.cleaner = cleaner;
    this.settings = settings;
    this.longestInUrl = longestInUrl;
  }

  /** A client for a person's own queries, which sends nothing but GETs. */
  static Prometheus getOnly(Http http, Cleaner cleaner) {
    return new Prometheus(
        http, cleaner, new Settings(List.of(), RangeReport.Detail.POINTS), Integer.MAX_VALUE);
  }

  Http http() {
    return http;
  }

  Cleaner cleaner() {
    return cleaner;
  }

  Settings settings() {
    return settings;
  }

  /** With no time the server takes its own "now", so that a skewed clock here shifts nothing. */
  Request instant(String query, @Nullable Instant time) {
    return evaluate("/api/v1/query", query).query("time", Envelope.seconds(time));
  }

  Request range(String query, Window window, Duration step) {
    return between(evaluate("/api/v1/query_range", query), window.start(), window.end())
        .query("step", Envelope.seconds(step.toMillis()));
  }

  /** The values of a label, or with none the label names. */
  Request labels(
      @Nullable String label, List<String> match, @Nullable Instant start, @Nullable Instant end) {
    return matching(
        label == null
            ? http.get("/api/v1/labels")
            : http.get("/api/v1/label/{}/values", inPath(label)),
        match,
        start,
        end);
  }

  Request labelSets(List<String> match, @Nullable Instant start, @Nullable Instant end) {
    return matching(http.get("/api/v1/series"), match, start, end);
  }

  /** How an answer names the window of a search, either end of which may be open. */
  static String scope(@Nullable Instant start, @Nullable Instant end, Instant now) {
    if (start == null) {
      return end == null ? "in all retained data" : "up to " + end;
    }
    return "from " + new Window(start, requireNonNullElse(end, now));
  }

  @Override
  public List<Query> queries() {
    return settings.queries();
  }

  @Override
  public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
    return ENVELOPE
        .query(range(query, window, step), 0, sampled -> sink.accept(sampled.series()))
        .coverage();
  }

  @Override
  public Optional<Found<Survey>> survey(Scope scope) {
    return Optional.of(Inventory.survey(this, scope));
  }

  @Override
  public Found<List<Alert>> active() {
    return PrometheusAlerts.active(this);
  }

  @Override
  public Found<List<Episode>> history(Window window) {
    return PrometheusAlerts.history(this, window);
  }

  /** A query proves the credentials and gives the clock. Not every server has build information. */
  @Override
  public Optional<Probe> probe() {
    List<Instant> clock = new ArrayList<>();
    ENVELOPE.query(instant("time()", null), 0, sampled -> clock.add(sampled.series().time(0)));
    String version;
    try {
      version =
          "Prometheus " + http.get("/api/v1/status/buildinfo").as(Build.class).data().version();
    } catch (Failure none) {
      version = null;
    }
    return Optional.of(new Probe(version, clock.isEmpty() ? null : clock.getFirst()));
  }

  private Request evaluate(String path, String query) {
    if (query.isBlank()) {
      throw Failure.invalidArgument("query is empty", "Give a PromQL expression, such as up.");
    }
    return query.length() > longestInUrl
        ? http.post(path).form("query", query)
        : http.get(path).query("query", query);
  }

  private static Request matching(
      Request request, List<String> match, @Nullable Instant start, @Nullable Instant end) {
    match.forEach(selector -> request.query("match[]", selector));
    return between(request, start, end);
  }

  private static Request between(Request request, @Nullable Instant start, @Nullable Instant end) {
    return request.query("start", Envelope.seconds(start)).query("end", Envelope.seconds(end));
  }

  /**
   * The server's router splits at a slash even when it is encoded, so such a name takes its escaped
   * form.
   */
  private static String inPath(String label) {
    if (!label.contains("/")) {
      return label;
    }
    return label
        .codePoints()
        .mapToObj(
            c ->
                c == '_'
                    ? "__"
                    : c < 128 && Character.isLetterOrDigit(c)
                        ? Character.toString(c)
                        : "_" + Integer.toHexString(c) + "_")
        .collect(joining("", "U__", ""));
  }
}
