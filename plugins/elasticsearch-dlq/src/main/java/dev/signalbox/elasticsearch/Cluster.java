package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Call;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Request;
import dev.signalbox.api.SourceContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The three endpoints that the {@code read} privilege opens. An index here has been through {@link
 * Indices}.
 */
final class Cluster {
  /** The most hits that a server gives at once, unless it was set otherwise. */
  static final int PAGE = 10_000;

  private static final int FIRST_PAGE = 1000;
  private static final int MOST_SCANNED = 50_000;

  record Named(String name, @Nullable String dataStream) {}

  record Names(
      @Default("[]") List<Named> indices,
      @Default("[]") List<Named> aliases,
      @Default("[]") List<Named> dataStreams) {}

  /**
   * How far a scan came.
   *
   * @param stoppedAt the time of the last line read, if older ones are left
   */
  record Scan(@Nullable Instant stoppedAt, Coverage coverage) {}

  private final String source;
  private final Http http;
  private final Cleaner cleaner;
  private final Settings settings;

  Cluster(SourceContext context, Settings settings) {
    this.source = context.name();
    this.http = context.http();
    this.cleaner = context.cleaner();
    this.settings = settings;
  }

  Searched search(String index, Search search) {
    return search(index, search, _ -> {});
  }

  Searched search(String index, Search search, Consumer<Document> sink) {
    // The pre-filter spares the shards that lie outside the window, and those that count_by leaves
    // out.
    return send(
        index,
        present ->
            http.post("/{}/_search", present)
                .query("pre_filter_shard_size", search.body().containsKey("aggs") ? "1" : null)
                .json(search.body()),
        json ->
            Searched.read(
                json, index, cleaner, hit -> sink.accept(new Document(hit, settings, cleaner))),
        (missing, rest) ->
            rest == null
                ? Searched.noIndex(missing)
                : rest.with(Searched.noIndex(missing).coverage()));
  }

  /**
   * Reads matches newest first, until there are no more or a bound is reached. Each comes once.
   *
   * @param later the query for pages after the first, which may leave out what the first has
   *     covered
   */
  Scan scan(String index, Object first, Object later, Call call, Consumer<Document> sink) {
    Duration reserve = call.timeLeft().dividedBy(2);
    Coverage coverage = Coverage.COMPLETE;
    // Lines of different shards can share both sort values, so a page starts at the last one's, not
    // after.
    Deque<Document> boundary = new ArrayDeque<>();
    for (int read = 0, size = FIRST_PAGE; ; size = PAGE) {
      Search search =
          new Search(read == 0 ? first : later, size)
              .newestFirst(settings.timeField())
              .only(settings.lineFields())
              .uncounted();
      if (!boundary.isEmpty()) {
        search.with("search_after", boundary.getLast().resumeKey());
      }
      Set<String> repeated = boundary.stream().map(Document::id).collect(Collectors.toSet());
      Searched page =
          search(
              index,
              search,
              document -> {
                if (!boundary.isEmpty()
                    && !boundary.getLast().resumeKey().equals(document.resumeKey())) {
                  boundary.clear();
                }
                boundary.add(document);
                if (!repeated.contains(document.id())) {
                  sink.accept(document);
                }
              });
      coverage = coverage.and(page.coverage());
      read += (int) page.total();
      if (page.total() < size) {
        return new Scan(null, coverage);
      }
      if (read > MOST_SCANNED || call.timeLeft().compareTo(reserve) < 0) {
        return new Scan(boundary.getLast().time(), coverage);
      }
    }
  }

  Mapping mapping(String index, List<String> fields) {
    return send(
        index,
        present -> http.get("/{}/_field_caps", present).query("fields", String.join(",", fields)),
        json -> json.read(Mapping.class),
        (_, rest) -> requireNonNullElse(rest, Mapping.EMPTY));
  }

  Names names(String index) {
    return send(
        index,
        present -> http.get("/_resolve/index/{}", present),
        json -> json.read(Names.class),
        (_, rest) -> requireNonNullElse(rest, new Names(List.of(), List.of(), List.of())));
  }

  /**
   * Asks again without an index that proves missing. The server's own ignore_unavailable would also
   * pass over, in silence, one that is closed or that the key may not read.
   */
  private <T> T send(
      String index,
      Function<String, Request> request,
      Function<JsonReader, T> decoder,
      BiFunction<String, @Nullable T, T> without) {
    List<String> missing = new ArrayList<>();
    try {
      return request
          .apply(index)
          .onError(
              reply -> {
                Refusal refusal = reply.as(Refusal.class);
                if (refusal.error().type().equals("index_not_found_exception")) {
                  missing.add(requireNonNullElse(refusal.error().index(), index));
                }
                return refusal.failure(source, reply.status(), cleaner);
              })
          .stream(decoder);
    } catch (Failure failure) {
      if (missing.isEmpty()) {
        throw failure;
      }
      List<String> rest = new ArrayList<>(List.of(index.split(",", -1)));
      return rest.removeAll(missing) && !rest.isEmpty()
          ? without.apply(
              missing.getFirst(), send(String.join(",", rest), request, decoder, without))
          : without.apply(index, null);
    }
  }
}
