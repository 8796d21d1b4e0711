package dev.signalbox.loki;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Failure.Kind;
import dev.signalbox.api.Found;
import dev.signalbox.api.Http;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.Sampled;
import dev.signalbox.toolkit.wire.Envelope;
import dev.signalbox.toolkit.wire.Tenanted;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loki's HTTP API. Times go out as nanoseconds, and all text that comes back is cleaned. */
record LokiApi(Http http, Cleaner cleaner) {
  private static final String DISCOVERY = "loki_label_values finds valid labels and values.";
  static final Tenanted SERVER = new Tenanted("Loki");
  static final Envelope ENVELOPE = new Envelope("Loki", DISCOVERY).explaining(LokiApi::refusal);

  /** Proxies refuse long URLs, so a longer query goes in a form. */
  private static final int LONGEST_IN_URL = 2000;

  /** Loki reads a number of up to ten digits as seconds, and holds times in 64 bits. */
  private static final Instant FIRST = Instant.ofEpochSecond(10);

  private static final Instant LAST = Instant.EPOCH.plusNanos(Long.MAX_VALUE);

  enum Direction {
    BACKWARD,
    FORWARD
  }

  private record Stats(long bytes) {}

  /** The first lines from one end of the window, in that order across all streams. */
  Found<List<LogLine>> lines(String query, Window window, int limit, Direction direction) {
    Request request =
        between(evaluate("/loki/api/v1/query_range", query), window)
            .query("limit", Integer.toString(limit))
            .query("direction", direction.name().toLowerCase(Locale.ROOT))
            .header("X-Loki-Response-Encoding-Flags", "categorize-labels");
    Streams streams = new Streams(cleaner);
    Coverage coverage = ENVELOPE.read(request, streams::read);
    Comparator<LogLine> oldestFirst = Comparator.comparing(LogLine::time);
    return new Found<>(
        streams.lines().stream()
            .sorted(direction == Direction.FORWARD ? oldestFirst : oldestFirst.reversed())
            .limit(limit)
            .toList(),
        coverage);
  }

  Coverage series(String query, Window window, Duration step, int texts, Consumer<Sampled> sink) {
    Request request =
        evaluate("/loki/api/v1/query_range", query)
            .query("start", nanos(window.start()))
            .query("end", nanos(window.end()))
            .query("step", Envelope.seconds(step.toMillis()));
    return ENVELOPE.query(request, texts, sampled -> sink.accept(cleaned(sampled))).coverage();
  }

  /** The sum of an instant query's values. */
  Found<Long> total(String query, Instant time) {
    AtomicLong total = new AtomicLong();
    Found<String> read =
        ENVELOPE.query(
            evaluate("/loki/api/v1/query", query).query("time", nanos(time)),
            0,
            sampled -> total.addAndGet(Math.round(sampled.series().value(0))));
    return new Found<>(total.get(), read.coverage());
  }

  /** The values of a label, or with none the label names. */
  Coverage labels(
      @Nullable String label, @Nullable String selector, Window window, Consumer<String> sink) {
    Request request =
        label == null
            ? http.get("/loki/api/v1/labels")
            : http.get("/loki/api/v1/label/{}/values", label);
    return ENVELOPE.list(
        between(request.query("query", selector), window),
        String.class,
        value -> sink.accept(label == null ? cleaner.clean(value) : cleaner.clean(label, value)));
  }

  /** How many bytes the index has for the streams. Lines that are not flushed yet do not count. */
  long bytes(String selector, Window window) {
    return between(evaluate("/loki/api/v1/index/stats", selector), window)
        .onError(LokiApi::refusal)
        .as(Stats.class)
        .bytes();
  }

  private Sampled cleaned(Sampled sampled) {
    Series series = sampled.series();
    Map<String, String> labels = new TreeMap<>(series.labels());
    labels.replaceAll(cleaner::clean);
    return labels.equals(series.labels())
        ? sampled
        : new Sampled(
            Series.of(
                labels,
                IntStream.range(0, series.size()).mapToLong(series::millis).toArray(),
                IntStream.range(0, series.size()).mapToDouble(series::value).toArray()),
            sampled.texts(),
            false);
  }

  private Request evaluate(String path, String query) {
    return query.length() > LONGEST_IN_URL
        ? http.post(path).form("query", query)
        : http.get(path).query("query", query);
  }

  /** A window includes its end, and Loki's does not. */
  private static Request between(Request request, Window window) {
    return request
        .query("start", nanos(window.start()))
        .query("end", nanos(window.end().plusNanos(1)));
  }

  private static String nanos(Instant time) {
    Instant held = time.isBefore(FIRST) ? FIRST : time.isAfter(LAST) ? LAST : time;
    return Long.toString(Duration.between(Instant.EPOCH, held).toNanos());
  }

  /** Loki's errors are plain text, and one status covers faults with different cures. */
  private static @Nullable Failure refusal(Reply reply) {
    return reply.status() == 400
        ? new Failure(Kind.BAD_DATA, SERVER.answered(reply), cure(reply.excerpt()))
        : SERVER.refusal(reply);
  }

  private static String cure(String reason) {
    if (reason.startsWith("max entries limit")) {
      return "Tell the operator to set the source's max_entries to the server's limit.";
    }
    if (reason.startsWith("the query time range exceeds")) {
      return "Shorten the window.";
    }
    if (reason.startsWith("maximum number of series")) {
      return "Aggregate, as in sum by (service_name) (…), or add matchers.";
    }
    return reason.startsWith("pipeline error")
        ? "Add | __error__=\"\" after the parser to pass over lines that do not parse."
        : "Correct the query. " + DISCOVERY;
  }
}
