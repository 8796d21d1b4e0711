package dev.signalbox.elasticsearch;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Failure;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Key;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a search says besides its hits.
 *
 * @param total how many documents match, if they were counted
 */
record Searched(long total, Map<String, Aggregate> aggregates, Coverage coverage) {
  record Hit(
      @Key("_index") @Default("") String index,
      @Key("_id") @Default("") String id,
      @Key("_source") @Default("{}") Map<String, Object> source,
      @Default("[]") List<Object> sort) {}

  record Bucket(String key, @Nullable String keyAsString, long docCount) {}

  /** The parts of every kind of aggregation that is asked for. */
  record Aggregate(
      @Nullable Double value,
      @Default("0") long docCount,
      @Default("[]") List<Bucket> buckets,
      @Default("0") long sumOtherDocCount,
      @Default("0") long docCountErrorUpperBound) {}

  private record Total(long value, @Default("eq") String relation) {}

  private record Shards(
      @Default("1") int total,
      @Default("0") int failed,
      @Default("[]") List<ShardFailure> failures) {}

  private record ShardFailure(Refusal.@Nullable Cause reason) {}

  private record Clusters(
      @Default("0") int skipped, @Default("0") int failed, @Default("0") int partial) {}

  private static final Aggregate NOTHING = new Aggregate(null, 0, List.of(), 0, 0);

  static Searched noIndex(String index) {
    return new Searched(
        0,
        Map.of(),
        Coverage.lacking(
            Coverage.Gap.NO_INDEX,
            "No index matches " + Indices.quote(index) + ", so nothing was searched there."));
  }

  static Coverage partial(String cause) {
    return Coverage.lacking(
        Coverage.Gap.PARTIAL,
        "Partial result: " + cause + ". Lines may be missing, and counts are lower bounds.");
  }

  Aggregate aggregate(String name) {
    return aggregates.getOrDefault(name, NOTHING);
  }

  /** The result of a min or max over a date field. */
  @Nullable Instant time(String name) {
    Double millis = aggregate(name).value();
    return millis == null ? null : Instant.ofEpochMilli(millis.longValue());
  }

  Searched with(Coverage more) {
    return new Searched(total, aggregates, coverage.and(more));
  }

  /** Decodes a reply, handing over each hit as it arrives. */
  static Searched read(JsonReader json, String index, Cleaner cleaner, Consumer<Hit> sink) {
    Total total = null;
    Map<String, Aggregate> aggregates = new HashMap<>();
    Coverage coverage = Coverage.COMPLETE;
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "hits" -> total = hits(json, sink);
        case "timed_out" ->
            coverage =
                coverage.and(
                    json.string().equals("true")
                        ? partial("the search timed out on the server")
                        : Coverage.COMPLETE);
        case "_shards" -> coverage = coverage.and(judge(json.read(Shards.class), index, cleaner));
        case "_clusters" -> {
          Clusters clusters = json.read(Clusters.class);
          coverage =
              coverage.and(
                  clusters.skipped + clusters.failed + clusters.partial > 0
                      ? partial("a remote cluster did not answer in full")
                      : Coverage.COMPLETE);
        }
        case "aggregations" -> {
          json.beginObject();
          for (String name = json.nextKey(); name != null; name = json.nextKey()) {
            aggregates.put(name, json.read(Aggregate.class));
          }
        }
        default -> json.skip();
      }
    }
    if (total == null) {
      throw new Failure(
          Failure.Kind.BAD_RESPONSE,
          "The reply to a search has no hits section",
          "Tell the operator: the URL may lead to something other than Elasticsearch.");
    }
    return new Searched(
        total.value,
        aggregates,
        total.relation.equals("eq")
            ? coverage
            : coverage.and(partial("the server stopped counting")));
  }

  private static Total hits(JsonReader json, Consumer<Hit> sink) {
    Total total = null;
    long read = 0;
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      if (key.equals("total")) {
        total = json.read(Total.class);
      } else if (key.equals("hits")) {
        for (json.beginArray(); json.hasNext(); read++) {
          sink.accept(json.read(Hit.class));
        }
      } else {
        json.skip();
      }
    }
    return total == null ? new Total(read, "eq") : total;
  }

  private static Coverage judge(Shards shards, String index, Cleaner cleaner) {
    if (shards.failed == 0) {
      return shards.total == 0 ? noIndex(index).coverage : Coverage.COMPLETE;
    }
    String reason =
        shards.failures.stream()
            .map(ShardFailure::reason)
            .filter(Objects::nonNull)
            .findFirst()
            .map(cause -> " (" + cause.explain(cleaner) + ")")
            .orElse("");
    return partial(shards.failed + " of " + shards.total + " shards failed" + reason);
  }
}
