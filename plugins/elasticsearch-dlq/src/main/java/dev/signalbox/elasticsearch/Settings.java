package dev.signalbox.elasticsearch;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Env;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Range;
import dev.signalbox.toolkit.query.NamedQueries;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source's own settings. Where a list names fields, a document's first one that has a value
 * counts.
 */
record Settings(
    @Doc(
            "Indices that callers may read, and the default: names or `*` patterns, separated by commas")
        @Env("ELASTICSEARCH_INDEX")
        @Nullable String index,
    @Doc("Without `index`, the default is `<prefix>-*` and callers may name any other")
        @Env("ELASTICSEARCH_INDEX_PREFIX")
        @Default("platform")
        String indexPrefix,
    @Doc("Most entries that `search_logs` returns")
        @Env("ELASTICSEARCH_MAX_HITS")
        @Default("100")
        @Range(max = Cluster.PAGE)
        int maxHits,
    @Doc("Most characters of a trace's context")
        @Env("ELASTICSEARCH_TRACE_MAX_CHARS")
        @Default("8000")
        @Range(min = 100, max = 400_000)
        int traceMaxChars,
    @Doc("An error in more traces than this within `storm_window` is a storm")
        @Env("DLQ_RECURRING_MAX_COUNT")
        @Default("50")
        @Range(min = 0)
        int recurringMaxCount,
    @Doc("The span in which a storm is counted") @Env("DLQ_STORM_WINDOW") @Default("1h")
        Duration stormWindow,
    @Doc("The date field that holds a line's time")
        @Env("ELASTICSEARCH_TIME_FIELD")
        @Default("@timestamp")
        String timeField,
    @Doc("Fields that hold a trace id") @Default("[\"trace_id\", \"correlation_id\", \"trace.id\"]")
        List<String> traceFields,
    @Doc("Fields that hold the message") @Default("[\"message\", \"msg\"]")
        List<String> messageFields,
    @Doc("Fields that hold the level") @Default("[\"level\", \"log.level\", \"severity\"]")
        List<String> levelFields,
    @Doc("Fields that hold the service's name")
        @Default("[\"service\", \"service.name\", \"service_name\", \"app\"]")
        List<String> serviceFields,
    @Doc("Fields that describe an error, and are searched with the message")
        @Default(
            "[\"error.type\", \"error.message\", \"error_type\", \"error\", \"exception\", \"stack_trace\"]")
        List<String> errorFields,
    @Doc(
            "Named query strings whose matches are counted over time, for `query_metrics` and the digest")
        @Default("[]")
        List<Metrics.Query> queries) {
  Settings {
    if (Stream.of(traceFields, messageFields, levelFields).anyMatch(List::isEmpty)) {
      throw new IllegalArgumentException(
          "trace_fields, message_fields and level_fields each need a field");
    }
    if (stormWindow.isZero()) {
      throw new IllegalArgumentException("storm_window is zero");
    }
    NamedQueries.check(queries);
  }

  /** Where an error's words may stand. */
  List<String> textFields() {
    return Stream.concat(messageFields.stream(), errorFields.stream()).toList();
  }

  /** All that a line is made of, for requests that need no other field. */
  List<String> lineFields() {
    return Stream.of(List.of(timeField), traceFields, levelFields, serviceFields, textFields())
        .flatMap(List::stream)
        .toList();
  }
}
