package dev.signalbox.dist.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.host.json.JsonText;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Log events, and the layouts in which teams store them. */
final class Events {
  static final Instant NOW = Instant.now().truncatedTo(ChronoUnit.SECONDS);

  record Event(Instant time, String level, String service, String message, String trace) {
    Map<String, Object> flat() {
      return JsonText.object(
          "@timestamp",
          time.toString(),
          "level",
          level,
          "service",
          service,
          "message",
          message,
          "trace_id",
          trace,
          "region",
          "eu");
    }

    Map<String, Object> ecs() {
      return JsonText.object(
          "@timestamp",
          time.toEpochMilli(),
          "log.level",
          level,
          "service",
          Map.of("name", service),
          "message",
          message,
          "trace",
          trace == null ? null : Map.of("id", trace),
          "region",
          "eu");
    }
  }

  enum Layout {
    DYNAMIC(""),
    KEYWORD(
        """
        "dynamic_templates": [{"strings": {"match_mapping_type": "string", "mapping": {"type": "keyword", "ignore_above": 256}}}]"""),
    TEXT(
        """
        "dynamic_templates": [{"strings": {"match_mapping_type": "string", "mapping": {"type": "text"}}}]"""),
    ECS(
        """
        "properties": {"@timestamp": {"type": "date_nanos"}, "message": {"type": "%s"}, "log.level": {"type": "keyword"},
          "service.name": {"type": "keyword"}, "trace.id": {"type": "keyword"}}"""),
    STREAM(ECS.mapping.replace("date_nanos", "date"));

    private final String mapping;

    Layout(String mapping) {
      this.mapping = mapping;
    }

    /** Stores the events in two shards, and gives the name to read them by. */
    String store(RealElasticsearch server, String prefix, List<Event> events) {
      String name = prefix + "-" + name().toLowerCase(Locale.ROOT);
      // Elasticsearch's test zip lacks the type that ECS gives a message.
      String index =
          """
          {"settings": {"number_of_shards": 2, "number_of_replicas": 0}, "mappings": {%s}}"""
              .formatted(mapping.formatted(server.secured() ? "text" : "match_only_text"));
      if (this == STREAM) {
        server.api(
            "PUT",
            "/_index_template/" + name,
            """
            {"index_patterns": ["%s"], "data_stream": {}, "priority": 500, "template": %s}"""
                .formatted(name, index));
      } else {
        server.api("PUT", "/" + name, index);
      }
      server.load(
          name, events.stream().map(this == ECS || this == STREAM ? Event::ecs : Event::flat));
      return name;
    }
  }

  private Events() {}

  static Instant ago(long seconds) {
    return NOW.minusSeconds(seconds);
  }

  static Event error(long secondsAgo, String message, String trace) {
    return new Event(ago(secondsAgo), "error", "loans", message, trace);
  }

  static Event info(long secondsAgo, String message, String trace) {
    return new Event(ago(secondsAgo), "info", "loans", message, trace);
  }

  static String uuid(String seed) {
    return UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString();
  }

  static Map<String, String> last(String span) {
    return Map.of("from", "-" + span, "to", "now");
  }
}
