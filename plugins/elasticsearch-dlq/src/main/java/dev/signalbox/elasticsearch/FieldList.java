package dev.signalbox.elasticsearch;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code elasticsearch_fields}. The mapping and cat endpoints are closed to a key that can only
 * read.
 */
final class FieldList {
  private static final int MOST_NAMES = 40;

  record Arguments(
      @Doc("Index names or * patterns; default: list all, with the fields of the source's")
          @Nullable String index) {}

  private FieldList() {}

  static Tool tool() {
    return Tool.reading(
            "elasticsearch_fields",
            "List Elasticsearch indices and data streams, and their fields with types. Use it to find names for elasticsearch_search.")
        .on(Elasticsearch.class, Arguments.class, Text.class, FieldList::answer);
  }

  private static Answer<Text> answer(Elasticsearch source, Arguments arguments, Call call) {
    String index = source.indices().choose(arguments.index());
    Both<Cluster.Names, Mapping> both =
        Both.of(
            call,
            () ->
                source.cluster().names(arguments.index() == null ? source.indices().all() : index),
            () -> source.cluster().mapping(index, List.of("*")));
    Cluster.Names names = both.first();
    Mapping mapping = both.second();
    String listing =
        section("Indices", names.indices())
            + section("Data streams", names.dataStreams())
            + section("Aliases", names.aliases());
    if (mapping.fields().isEmpty()) {
      Coverage coverage = source.cluster().search(index, new Search(Dsl.NONE, 0)).coverage();
      return Answer.text(listing + "No fields found in " + Indices.quote(index) + ".")
          .with(Missing.nearestIndices(source, index, coverage, call));
    }
    List<String> rows =
        mapping.ownNames().stream()
            .map(
                field ->
                    Text.oneLine(
                        field
                            + ": "
                            + String.join(" or ", new TreeSet<>(mapping.types(field).keySet()))
                            + (mapping.has(field + ".keyword") ? ", with .keyword" : "")))
            .toList();
    return Answer.of(
        Text.rows(
                listing + rows.size() + " fields in " + Indices.quote(index) + ":", rows, "fields")
            .outOf(rows.size(), "Name fewer indices to see them."));
  }

  /** Where there are many, those that differ only in a date or a number stand as one pattern. */
  private static String section(String title, List<Cluster.Named> all) {
    List<String> names =
        all.stream()
            .filter(named -> named.dataStream() == null)
            .map(Cluster.Named::name)
            .sorted()
            .toList();
    Map<String, List<String>> families =
        names.stream()
            .collect(
                Collectors.groupingBy(
                    name ->
                        names.size() > MOST_NAMES
                            ? name.replaceFirst("(?<=[-_.])\\d.*", "*")
                            : name,
                    TreeMap::new,
                    Collectors.toList()));
    String shown =
        families.entrySet().stream()
            .limit(MOST_NAMES)
            .map(
                family ->
                    family.getValue().size() == 1
                        ? family.getValue().getFirst()
                        : family.getKey() + " (" + family.getValue().size() + ")")
            .collect(joining(", "));
    int hidden = families.values().stream().skip(MOST_NAMES).mapToInt(List::size).sum();
    return names.isEmpty()
        ? ""
        : Text.oneLine(
                title
                    + " ("
                    + names.size()
                    + "): "
                    + shown
                    + (hidden > 0 ? ", and " + hidden + " more; give index to see them" : ""))
            + "\n";
  }
}
