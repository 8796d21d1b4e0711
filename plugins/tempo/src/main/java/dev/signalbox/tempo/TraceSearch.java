package dev.signalbox.tempo;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Key;
import dev.signalbox.api.Range;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code tempo_search_traces}. */
final class TraceSearch {
  private static final String NO_ROOT = "<root span not yet received>";
  private static final int LONGEST_NAME = 200;
  private static final int MOST_SPANS = 3;

  record Arguments(
      @Doc("TraceQL, like { resource.service.name = \"checkout\" && status = error }") String query,
      @Doc("Default 1h before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Most traces") @Default("20") @Range(max = 100) int limit) {}

  record Match(@Sparse String name, double durationMs, @Sparse Map<String, String> attributes) {}

  record Row(
      String traceId,
      Instant start,
      long durationMs,
      @Nullable String rootService,
      @Nullable String rootName,
      @Sparse Map<String, Long> errorSpans,
      @Sparse long matchedTotal,
      @Sparse List<Match> matched) {}

  record Result(Window window, List<Row> traces, @Sparse boolean truncated) {}

  /** Tempo leaves out every value that is zero or empty. */
  private record Page(@Nullable List<Hit> traces, @Nullable Jobs metrics) {}

  private record Jobs(@Default("0") long completedJobs, @Default("0") long totalJobs) {}

  private record Hit(
      @Key("traceID") String id,
      @Default(NO_ROOT) String rootServiceName,
      @Default("") String rootTraceName,
      @Default("0") long startTimeUnixNano,
      @Default("0") long durationMs,
      @Default("[]") List<SpanSet> spanSets,
      @Default("{}") Map<String, Counts> serviceStats) {}

  private record SpanSet(@Default("[]") List<Brief> spans, @Default("0") long matched) {}

  private record Brief(
      @Default("") String name,
      @Default("0") long durationNanos,
      @Default("[]") List<Attribute> attributes) {}

  private record Counts(@Default("0") long errorCount) {}

  private TraceSearch() {}

  static Tool tool() {
    return Tool.reading(
            "tempo_search_traces",
            "Find traces with TraceQL, such as failed or slow ones (duration > 2s). Each has its root, its failed spans by service and a few matching spans. Give a trace_id to tempo_get_trace or a log tool.")
        .on(Tempo.class, Arguments.class, Result.class, TraceSearch::answer);
  }

  private static Answer<Result> answer(Tempo tempo, Arguments arguments, Call call) {
    if (arguments.query().isBlank()) {
      throw Failure.invalidArgument(
          "query is empty", "Give TraceQL, such as { status = error }, or {} for any trace.");
    }
    Window window =
        Tempo.onSeconds(
            Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), call.now()));
    // Tempo ignores a form, so this is always a GET. It does not say when it hit the limit, so ask
    // for one more.
    Page page =
        Tempo.between(tempo.get("/api/search").query("q", arguments.query()), window)
            .query("limit", Integer.toString(arguments.limit() + 1))
            .as(Page.class);
    if (page.traces() == null && page.metrics() == null) {
      throw Tempo.foreign();
    }
    List<Hit> hits = requireNonNullElse(page.traces(), List.of());
    boolean truncated = hits.size() > arguments.limit();
    Answer<Result> answer =
        Answer.of(
            new Result(
                window,
                hits.stream()
                    .sorted(Comparator.comparingLong(Hit::startTimeUnixNano).reversed())
                    .limit(arguments.limit())
                    .map(hit -> row(tempo, hit))
                    .toList(),
                truncated));
    if (truncated) {
      return answer.note(
          "More traces match. Tempo gives the first that it finds, which need not be the newest or the slowest: narrow the query or the window.");
    }
    if (page.metrics() != null && page.metrics().completedJobs() < page.metrics().totalJobs()) {
      return answer.with(
          Coverage.lacking(
              Coverage.Gap.PARTIAL,
              "Tempo searched "
                  + page.metrics().completedJobs()
                  + " of "
                  + page.metrics().totalJobs()
                  + " parts of the data, so more traces may match."));
    }
    return hits.isEmpty()
        ? answer.note(
            "No trace matched. Tempo takes a misspelt attribute or value for one that no span has: tempo_tag_values lists them. The time now is "
                + call.now().truncatedTo(ChronoUnit.SECONDS)
                + ".")
        : answer;
  }

  private static Row row(Tempo tempo, Hit hit) {
    Map<String, Long> errors = new TreeMap<>();
    hit.serviceStats()
        .forEach(
            (service, counts) ->
                errors.put(tempo.text(service, LONGEST_NAME), counts.errorCount()));
    errors.values().removeIf(count -> count == 0);
    boolean rooted = !hit.rootServiceName().equals(NO_ROOT);
    return new Row(
        Tempo.padded(hit.id()),
        Instant.EPOCH.plusNanos(hit.startTimeUnixNano()),
        hit.durationMs(),
        rooted ? tempo.text(hit.rootServiceName(), LONGEST_NAME) : null,
        rooted ? tempo.text(hit.rootTraceName(), LONGEST_NAME) : null,
        errors,
        hit.spanSets().stream().mapToLong(SpanSet::matched).sum(),
        hit.spanSets().stream()
            .flatMap(set -> set.spans().stream())
            .limit(MOST_SPANS)
            .map(span -> match(tempo, span))
            .toList());
  }

  private static Match match(Tempo tempo, Brief span) {
    Map<String, String> attributes = new TreeMap<>();
    span.attributes()
        .forEach(
            attribute ->
                attributes.put(tempo.text(attribute.key(), LONGEST_NAME), attribute.text(tempo)));
    return new Match(
        tempo.text(span.name(), LONGEST_NAME),
        Math.round(span.durationNanos() / 1e3) / 1e3,
        attributes);
  }
}
