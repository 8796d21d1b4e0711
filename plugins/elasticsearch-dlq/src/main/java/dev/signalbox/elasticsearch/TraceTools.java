package dev.signalbox.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Json;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import java.util.ArrayList;
import java.util.List;

/** {@code search_logs} and {@code get_trace_context}, whose texts are parsed by programs. */
final class TraceTools {
  private static final int LONGEST_IN_TEXT = 2000;

  record Arguments(
      @Doc("Index names or * patterns, comma-separated") String index,
      @Doc("Trace or correlation id, matched exactly") String traceId,
      @Doc("When the trace ran") Trace.Span timeRange) {}

  record Entries(List<Document.Shown> result, long total, @Sparse long omitted) {}

  record Context(String result) {}

  private TraceTools() {}

  static Tool searchLogs(Json json) {
    return Tool.reading(
            "search_logs",
            "One trace's log entries from Elasticsearch with all their fields, oldest first. A long trace keeps its start, errors and end; total includes the omitted.")
        .on(
            Elasticsearch.class,
            Arguments.class,
            Entries.class,
            (source, arguments, call) -> entries(source, arguments, call, json));
  }

  static Tool traceContext() {
    return Tool.reading(
            "get_trace_context",
            "One trace's log lines from Elasticsearch as compact text for a prompt. A long trace keeps its start, errors and end. search_logs gives all fields.")
        .on(Elasticsearch.class, Arguments.class, Context.class, TraceTools::context);
  }

  private static Answer<Entries> entries(
      Elasticsearch source, Arguments arguments, Call call, Json json) {
    int limit = source.settings().maxHits();
    Trace trace = read(source, arguments, limit, List.of(), call);
    long total = trace.excerpt().total();
    List<Document.Shown> entries =
        trace.excerpt().first(limit).stream()
            .map(document -> document.shown(Integer.MAX_VALUE))
            .toList();
    Answer<Entries> answer =
        Answer.of(new Entries(entries, total, total - entries.size())).with(trace.coverage());
    int room = call.textBudget() - call.textBudget() / 8;
    if (size(json, entries) <= room) {
      return answer.showing(entries).quietly();
    }
    // The host would fit the text by dropping the last entries, which is where the failure is.
    List<Excerpt.Placed<Document.Shown>> fitting = new ArrayList<>();
    for (Excerpt.Placed<Document> placed : trace.excerpt().ranked().subList(0, entries.size())) {
      Document.Shown entry = placed.line().shown(LONGEST_IN_TEXT);
      int size = size(json, entry) + 1;
      if (size < room) {
        fitting.add(new Excerpt.Placed<>(entry, placed.position()));
        room -= size;
      }
    }
    return answer
        .showing(Excerpt.inOrder(fitting.stream()).stream().map(Excerpt.Placed::line).toList())
        .note(
            "To fit, the text shows "
                + fitting.size()
                + " of the trace's "
                + total
                + " entries (its start, errors and end) and cuts values at "
                + LONGEST_IN_TEXT
                + " characters. The structured content has "
                + entries.size()
                + ", whole.");
  }

  private static Answer<Context> context(Elasticsearch source, Arguments arguments, Call call) {
    int limit = source.settings().traceMaxChars();
    Trace trace =
        read(source, arguments, Transcript.room(limit), source.settings().lineFields(), call);
    String text = Transcript.of(arguments.traceId(), trace.excerpt(), List.of(), limit);
    return Answer.of(new Context(text)).with(trace.coverage()).showing(text).quietly();
  }

  private static Trace read(
      Elasticsearch source, Arguments arguments, int room, List<String> fields, Call call) {
    return Trace.explained(
        source,
        source.indices().choose(arguments.index()),
        arguments.traceId(),
        arguments.timeRange().window(),
        room,
        fields,
        call);
  }

  private static int size(Json json, Object value) {
    return json.write(value).getBytes(UTF_8).length;
  }
}
