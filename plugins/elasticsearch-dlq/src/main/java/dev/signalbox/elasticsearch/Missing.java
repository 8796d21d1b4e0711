package dev.signalbox.elasticsearch;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Spelling;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names the index or field that a search needed and that does not exist, with the nearest that do.
 */
final class Missing {
  private Missing() {}

  /** Adds the nearest names to a result that no index matched. */
  static Coverage nearestIndices(Elasticsearch source, String index, Coverage found, Call call) {
    return !found.gaps().contains(Coverage.Gap.NO_INDEX)
        ? found
        : WhyEmpty.attempt(
            call,
            found,
            () -> {
              Cluster.Names all = source.cluster().names(source.indices().all());
              List<String> names =
                  Stream.of(all.dataStreams(), all.aliases(), all.indices())
                      .flatMap(List::stream)
                      .map(Cluster.Named::name)
                      .filter(source.indices()::allows)
                      .toList();
              String typed = index.split(",", -1)[0];
              // A pattern is compared with the patterns that the names' beginnings make.
              Stream<String> patterns =
                  names.stream()
                      .flatMap(
                          name ->
                              IntStream.range(1, name.length())
                                  .filter(i -> "-_.".indexOf(name.charAt(i)) >= 0)
                                  .mapToObj(i -> name.substring(0, i + 1) + "*"));
              List<String> near =
                  Spelling.nearest(
                      typed,
                      Stream.concat(names.stream(), patterns)
                          .distinct()
                          .filter(name -> !name.equals(typed) && source.indices().allows(name))
                          .toList(),
                      3);
              return Coverage.COMPLETE.note(
                  names.isEmpty()
                      ? "These credentials see no index at all."
                      : near.isEmpty()
                          ? "elasticsearch_fields lists the " + names.size() + " that there are."
                          : "Nearest: " + String.join(", ", near) + ".");
            });
  }

  /** The gap of indices that have fields but not the time field, in which no window can match. */
  static Coverage timeless(Settings settings, String index, Mapping mapping) {
    if (mapping.names().isEmpty() || mapping.dates().contains(settings.timeField())) {
      return Coverage.COMPLETE;
    }
    return Coverage.lacking(
        Coverage.Gap.NO_INDEX,
        "No index of "
            + Indices.quote(index)
            + " has the date field "
            + settings.timeField()
            + ", so nothing could be searched. The operator must set time_field (ELASTICSEARCH_TIME_FIELD)"
            + (mapping.dates().isEmpty()
                ? "."
                : "; the date fields are " + String.join(", ", mapping.dates()) + "."));
  }

  /** The gap of indices that have none of the fields in which to look. */
  static Coverage lacking(String index, Mapping mapping, List<String> fields, String setting) {
    if (fields.stream().anyMatch(mapping::has)) {
      return Coverage.COMPLETE;
    }
    return Coverage.lacking(
        Coverage.Gap.NO_INDEX,
        "No index of "
            + Indices.quote(index)
            + " has any of the fields "
            + String.join(", ", fields)
            + ", so nothing could be searched. "
            + Spelling.didYouMean(fields.getFirst(), mapping.ownNames())
            + "The source's "
            + setting
            + " setting names them.");
  }

  /** A note on the first field of a query string that no index has. */
  static Coverage unknownField(String index, Mapping mapping, String query) {
    for (String field : Clauses.fields(query)) {
      // Below a flattened field any name may exist, and the server lists none.
      boolean flattened =
          mapping.names().stream()
              .anyMatch(
                  name ->
                      field.startsWith(name + ".")
                          && mapping.types(name).keySet().stream()
                              .anyMatch(type -> type.startsWith("flat")));
      if (!flattened && !mapping.names().contains(field)) {
        List<String> near = Spelling.nearest(field, mapping.ownNames(), 3);
        return Coverage.COMPLETE.note(
            "No index of "
                + Indices.quote(index)
                + " has the field "
                + Indices.quote(field)
                + ". "
                + (near.isEmpty()
                    ? "elasticsearch_fields lists those that exist."
                    : "Nearest: " + String.join(", ", near) + "."));
      }
    }
    return Coverage.COMPLETE;
  }
}
