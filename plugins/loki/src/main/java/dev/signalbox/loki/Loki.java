package dev.signalbox.loki;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Range;
import dev.signalbox.api.Series;
import dev.signalbox.api.SourceContext;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.query.NamedQueries;
import dev.signalbox.toolkit.query.Token;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.RangeReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Loki server, as one tenant sees it. */
final class Loki implements Logs, Metrics {
  record Settings(
      @Doc("Stream selector for calls that give none; by default all streams")
          @Nullable String selector,
      @Doc("A query over more than an hour is refused if its streams hold more bytes than this")
          @Default("107374182400")
          @Range
          long maxScanBytes,
      @Doc("The server's `max_entries_limit_per_query`")
          @Default("5000")
          @Range(min = 201, max = 100_000)
          int maxEntries,
      @Doc("Named LogQL metric queries, for `query_metrics` and the digest") @Default("[]")
          List<Query> queries,
      @Doc("How ranges are shown when a call does not say") @Default("summary")
          RangeReport.Detail detail) {
    Settings {
      NamedQueries.check(queries);
      if (selector != null && !LogQl.isSelector(selector)) {
        throw new IllegalArgumentException(
            "selector must be label matchers alone, like '{namespace=\"prod\"}'");
      }
    }
  }

  private final LokiApi api;
  private final Settings settings;
  private final ScanGuard guard;

  Loki(SourceContext context, Settings settings) {
    this.api = new LokiApi(context.http(), context.cleaner());
    this.settings = settings;
    this.guard = new ScanGuard(api, settings.maxScanBytes());
  }

  LokiApi api() {
    return api;
  }

  Settings settings() {
    return settings;
  }

  ScanGuard guard() {
    return guard;
  }

  /**
   * A log query that is whole, with the source's own selector if it had none, and small enough to
   * run.
   */
  Found<String> admitted(@Nullable String query, Window window) {
    String written = Token.join(Token.of(requireNonNullElse(query, "")));
    Found<String> whole = Found.whole(requireNonNullElse(query, ""));
    if (written.isEmpty() || written.startsWith("|") || written.startsWith("!")) {
      Found<String> streams =
          settings.selector() == null
              ? allStreams(window)
              : Found.whole(Token.join(Token.of(settings.selector())));
      whole = new Found<>((streams.value() + " " + written).strip(), streams.coverage());
    } else if (!LogQl.givesLines(written)) {
      throw Failure.invalidArgument(
          "query is not a log query",
          "Start with a stream selector, like {app=\"checkout\"} |= \"timeout\". For counts and rates use loki_query_metrics.");
    }
    return new Found<>(whole.value(), whole.coverage().and(guard.admit(whole.value(), window)));
  }

  /**
   * LogQL has no selector for everything. Loki 3 gives every stream a service_name, unless that is
   * turned off.
   */
  private Found<String> allStreams(Window window) {
    List<String> names = new ArrayList<>();
    Coverage coverage = api.labels(null, null, window, names::add);
    String label =
        Stream.concat(
                Stream.of("service_name", "job", "namespace", "app").filter(names::contains),
                names.stream().filter(name -> !name.startsWith("__")))
            .findFirst()
            .orElse("service_name");
    String selector = "{" + label + "=~\".+\"}";
    return new Found<>(
        selector,
        label.equals("service_name")
            ? coverage
            : coverage.and(
                Coverage.lacking(
                    Coverage.Gap.PARTIAL,
                    "Only the streams "
                        + selector
                        + " were read. The source's selector setting says which to read by default.")));
  }

  @Override
  public Found<List<Line>> trace(String traceId, Window window, int limit) {
    return new LokiLogs(this, Filter.of(window)).trace(traceId, limit);
  }

  @Override
  public Found<List<Line>> sample(Filter filter, int limit) {
    return new LokiLogs(this, filter).sample(limit);
  }

  @Override
  public Found<List<Line>> errors(Filter filter, int limit) {
    return new LokiLogs(this, filter).errors(limit);
  }

  @Override
  public Optional<Found<List<Line>>> errorsWithout(Filter filter, List<String> phrases, int limit) {
    String without =
        phrases.stream().map(phrase -> " != " + Labels.quote(phrase)).collect(Collectors.joining());
    String query = LogQl.open(requireNonNullElse(filter.query(), ""));
    // After a bare label, as in "| drop pod", != would be read as that label's matcher.
    String closed = query.contains("|") ? query + " |= \"\"" : query;
    return Optional.of(
        errors(new Filter(filter.window(), closed + without, filter.index()), limit));
  }

  @Override
  public Found<Long> count(Filter filter) {
    return new LokiLogs(this, filter).count();
  }

  @Override
  public List<Query> queries() {
    return settings.queries();
  }

  /**
   * Loki widens a range to whole steps. A point past the end counts only part of its range, and
   * would pass for a drop.
   */
  @Override
  public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
    return guard
        .admit(query, window)
        .and(
            api.series(
                query,
                window,
                step,
                0,
                sampled -> {
                  Series series = sampled.series();
                  int[] inside =
                      IntStream.range(0, series.size())
                          .filter(
                              i ->
                                  series.millis(i) >= window.start().toEpochMilli()
                                      && series.millis(i) <= window.end().toEpochMilli())
                          .toArray();
                  if (inside.length > 0) {
                    sink.accept(
                        Series.of(
                            series.labels(),
                            Arrays.stream(inside).mapToLong(series::millis).toArray(),
                            Arrays.stream(inside).mapToDouble(series::value).toArray()));
                  }
                }));
  }

  /** The listing proves the credentials and the tenant. */
  @Override
  public Optional<Probe> probe() {
    LokiApi.ENVELOPE.list(
        api.http().get("/loki/api/v1/labels").query("since", "1m"), String.class, name -> {});
    return Optional.of(LokiApi.SERVER.build(api.http().get("/loki/api/v1/status/buildinfo")));
  }
}
