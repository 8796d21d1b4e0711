package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Counts the matches of a query by the values of one field, whose type may differ between indices.
 */
record Tally(long total, List<Count> counts, long others, long without, Coverage coverage) {
  /** Each shard reports this many values, so that counts are exact unless a field has more. */
  private static final int PER_SHARD = 5000;

  private static final int LONGEST_VALUE = 300;

  record Count(String value, long count) {}

  static Tally of(Elasticsearch source, String index, Object query, String field, int limit) {
    Mapping mapping =
        source
            .cluster()
            .mapping(index, List.of(field.replace(',', '_'), field.replace(',', '_') + ".keyword"));
    List<Mapping.Usage> words =
        mapping.types(field).values().stream().filter(usage -> !usage.aggregatable()).toList();
    boolean direct = words.size() < mapping.types(field).size();
    boolean twin = !words.isEmpty() && mapping.has(field + ".keyword");
    if (!direct && !twin) {
      return refuse(source, index, field, mapping.has(field));
    }
    // Counting a text field is an error, so each kind of index is asked apart.
    List<String> inText = words.stream().flatMap(usage -> usage.indices().stream()).toList();
    boolean mixed = direct && !words.isEmpty();
    List<Searched> parts = new ArrayList<>();
    int size = mixed ? PER_SHARD : limit;
    if (direct) {
      parts.add(
          count(
              source,
              index,
              mixed
                  ? Dsl.all(
                      query,
                      Dsl.terms(
                          "_index",
                          mapping.indices().stream()
                              .filter(name -> !inText.contains(name))
                              .toList()))
                  : query,
              field,
              field,
              size));
    }
    if (!words.isEmpty()) {
      parts.add(
          count(
              source,
              index,
              mixed ? Dsl.all(query, Dsl.terms("_index", inText)) : query,
              field,
              field + ".keyword",
              size));
    }
    Tally tally = merge(parts, limit, value -> source.cleaner().clean(field, value));
    return tally.without > 0 && mapping.isKeyword(field) && hidesValues(source, index, query, field)
        ? new Tally(
            tally.total,
            tally.counts,
            tally.others,
            tally.without,
            tally.coverage.and(
                Searched.partial(
                    "some of the lines without a value have one that is too long to be counted by")))
        : tally;
  }

  private static Tally merge(List<Searched> parts, int limit, UnaryOperator<String> clean) {
    Map<String, Long> counts = new HashMap<>();
    long others = 0;
    Coverage coverage = Coverage.COMPLETE;
    for (Searched part : parts) {
      Searched.Aggregate values = part.aggregate("values");
      for (Searched.Bucket bucket : values.buckets()) {
        counts.merge(
            clean.apply(requireNonNullElse(bucket.keyAsString(), bucket.key())),
            bucket.docCount(),
            Long::sum);
      }
      others += values.sumOtherDocCount();
      coverage = coverage.and(part.coverage());
      long uncounted = part.aggregate("uncounted").docCount();
      if (uncounted > 0) {
        coverage =
            coverage.and(
                Searched.partial(
                    uncounted
                        + " lines have a value that is too long, or not mapped, to be counted by"));
      }
      if (values.docCountErrorUpperBound() != 0
          || (parts.size() > 1 && values.sumOtherDocCount() > 0)) {
        coverage =
            coverage.and(
                Searched.partial("the field has too many values to count each on every shard"));
      }
    }
    List<Count> ranked =
        counts.entrySet().stream()
            .map(entry -> new Count(Text.shorten(entry.getKey(), LONGEST_VALUE), entry.getValue()))
            .sorted(
                Comparator.comparingLong((Count count) -> -count.count).thenComparing(Count::value))
            .toList();
    return new Tally(
        parts.stream().mapToLong(Searched::total).sum(),
        ranked.stream().limit(limit).toList(),
        others + ranked.stream().skip(limit).mapToLong(Count::count).sum(),
        parts.stream().mapToLong(part -> part.aggregate("without").docCount()).sum(),
        coverage);
  }

  /** OpenSearch keeps no record of the values that were over a keyword's ignore_above. */
  private static boolean hidesValues(
      Elasticsearch source, String index, Object query, String field) {
    List<Document> sample = new ArrayList<>();
    source
        .cluster()
        .search(
            index,
            new Search(Dsl.all(query, Dsl.not(Dsl.exists(field))), 100)
                .atRandom(source.settings().timeField())
                .only(List.of(field))
                .uncounted(),
            sample::add);
    return sample.stream().anyMatch(document -> document.has(field));
  }

  private static Searched count(
      Elasticsearch source, String index, Object query, String field, String counted, int size) {
    Search search =
        new Search(query, 0)
            .aggregate(
                "values", "terms", Map.of("field", counted, "size", size, "shard_size", PER_SHARD))
            .aggregate(
                "without",
                "filter",
                Map.of(
                    "bool",
                    Map.of("must_not", List.of(Dsl.exists(field), Dsl.term("_ignored", field)))))
            .aggregate(
                "uncounted",
                "filter",
                Map.of(
                    "bool",
                    Map.of(
                        "must_not",
                        Dsl.exists(counted),
                        "filter",
                        Dsl.any(List.of(Dsl.exists(field), Dsl.term("_ignored", field))))));
    return source.cluster().search(index, search);
  }

  private static Tally refuse(Elasticsearch source, String index, String field, boolean exists) {
    Mapping all = source.cluster().mapping(index, List.of("*"));
    if (all.names().isEmpty()) {
      Searched searched = source.cluster().search(index, new Search(Dsl.NONE, 0));
      return new Tally(0, List.of(), 0, 0, searched.coverage());
    }
    throw Failure.invalidArgument(
        "count_by "
            + Indices.quote(field)
            + (exists
                ? " is free text or an object, which cannot be counted by"
                : " is not a field of " + Indices.quote(index)),
        Spelling.didYouMean(
                field, all.ownNames().stream().filter(name -> !name.equals(field)).toList())
            + "elasticsearch_fields lists the fields.");
  }
}
