package dev.signalbox.elasticsearch;

import dev.signalbox.api.Failure;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The fields in which an error's words may stand, by how they are indexed. One can be of both
 * kinds, in different indices.
 */
record TextFields(List<String> messages, List<String> texts, List<String> keywords) {
  static TextFields of(Elasticsearch source, String index) {
    List<String> fields = source.settings().textFields();
    List<String> messages = source.settings().messageFields();
    Mapping mapping;
    try {
      mapping = source.cluster().mapping(index, fields);
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.BAD_RESPONSE) {
        throw failure;
      }
      // A gateway may pass on searches alone. Asking for both kinds is right under any mapping, and
      // slower.
      return new TextFields(messages, fields, messages);
    }
    return fields.stream().noneMatch(mapping::has)
        ? new TextFields(messages, fields, List.of())
        : new TextFields(
            messages,
            fields.stream().filter(mapping::isText).toList(),
            fields.stream().filter(mapping::isKeyword).toList());
  }

  /** The lines that have these words in a row. */
  Object holding(String run) {
    String anywhere =
        "(.*" + Phrase.SEPARATOR + ")?" + Phrase.regexp(run) + "(" + Phrase.SEPARATOR + ".*)?";
    return Dsl.any(
        Stream.concat(
                Stream.of(inTexts(run)),
                keywords.stream().map(field -> Dsl.regexp(field, anywhere)))
            .toList());
  }

  Object inTexts(String run) {
    return Dsl.any(texts.stream().map(field -> Dsl.phrase(field, run)).toList());
  }

  /**
   * The lines that have the run's opening class name behind a package, and its other words. The
   * usual tokenizer keeps java.lang.NullPointerException as one word, which only a walk of all
   * words finds.
   */
  Object qualified(String run) {
    String name = Phrase.className(run);
    return name == null ? Dsl.NONE : qualified(name, run.strip().substring(name.length()));
  }

  /**
   * As {@link #qualified(String)}, for a name of ASCII letters and digits and the words after it.
   */
  Object qualified(String name, String rest) {
    String word = "([a-z].*[.:])?" + name.toLowerCase(Locale.ROOT) + "([.:'].*)?";
    return Dsl.any(
        texts.stream()
            .map(
                field ->
                    Dsl.all(
                        Dsl.regexp(field, word),
                        Phrase.hasWords(rest) ? Dsl.phrase(field, rest) : Dsl.ALL))
            .toList());
  }

  /**
   * The lines whose text may have been over a keyword's ignore_above, and so cannot be searched.
   * Elasticsearch marks them; to OpenSearch they have no message.
   */
  Object unindexed() {
    Object blank =
        messages.stream().anyMatch(keywords::contains)
            ? Dsl.not(Dsl.anyExists(messages))
            : Dsl.NONE;
    return Dsl.any(
        Stream.concat(Stream.of(blank), keywords.stream().map(field -> Dsl.term("_ignored", field)))
            .toList());
  }
}
