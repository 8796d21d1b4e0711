package dev.signalbox.elasticsearch;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The lines of one trace. A usual one takes one request, and one of up to 10,000 lines two. */
record Trace(Excerpt<Document> excerpt, Coverage coverage) {
  static final Coverage NO_ID =
      Coverage.COMPLETE.note("trace_id is empty, so nothing was searched.");

  private static final int USUAL = 500;
  private static final int LONGEST_ID = 256;

  /** The {@code time_range} argument. */
  record Span(@Doc("Start") Instant from, @Doc("End") @Default("now") Instant to) {
    Window window() {
      return new Window(from, to);
    }
  }

  /**
   * Reads a trace, and holds enough of it to show {@code room} lines.
   *
   * @param fields which to fetch; empty for all
   */
  static Trace read(
      Elasticsearch source,
      String index,
      String traceId,
      Window window,
      int room,
      List<String> fields) {
    Reader reader =
        new Reader(source, index, id(traceId), window, room, fields, new AtomicInteger());
    return traceId.isBlank() ? new Trace(reader.excerpt(), NO_ID) : reader.read();
  }

  /** As {@link #read}, and says why if there is no line. */
  static Trace explained(
      Elasticsearch source,
      String index,
      String traceId,
      Window window,
      int room,
      List<String> fields,
      Call call) {
    Trace trace = read(source, index, traceId, window, room, fields);
    return trace.excerpt.total() > 0 || traceId.isBlank()
        ? trace
        : new Trace(
            trace.excerpt,
            new WhyEmpty(source, index, window, call).trace(id(traceId), trace.coverage));
  }

  /**
   * On text a phrase also matches a longer id that contains this one, so the keyword twin decides
   * where there is one. Where there is none, {@link Reader} drops the strangers.
   */
  static Object query(Settings settings, String traceId) {
    List<Object> clauses = new ArrayList<>();
    for (String field : settings.traceFields()) {
      clauses.add(Dsl.term(field + ".keyword", traceId));
      clauses.add(Dsl.all(Dsl.phrase(field, traceId), Dsl.not(Dsl.exists(field + ".keyword"))));
    }
    return Dsl.any(clauses);
  }

  static String id(String given) {
    if (given.length() > LONGEST_ID) {
      throw Failure.invalidArgument(
          "trace_id is over " + LONGEST_ID + " characters", "Give the id alone.");
    }
    return given.strip();
  }

  private record Reader(
      Elasticsearch source,
      String index,
      String traceId,
      Window window,
      int room,
      List<String> fields,
      AtomicInteger strangers) {
    Trace read() {
      Excerpt<Document> excerpt = excerpt();
      Searched searched = fetch(Dsl.ALL, USUAL, true, excerpt::add);
      if (searched.total() > USUAL) {
        excerpt = excerpt();
        searched = searched.total() > Cluster.PAGE ? skim(excerpt) : whole(excerpt);
      }
      return new Trace(excerpt, searched.coverage());
    }

    Excerpt<Document> excerpt() {
      return new Excerpt<>(room, document -> document.isError() ? document.signature() : null);
    }

    private Searched whole(Excerpt<Document> excerpt) {
      Searched searched = fetch(Dsl.ALL, Cluster.PAGE, true, excerpt::add);
      excerpt.skip(searched.total() - Cluster.PAGE);
      return searched;
    }

    /** Reads both ends of a trace that is too long to read through, and both ends of its errors. */
    private Searched skim(Excerpt<Document> excerpt) {
      int size = Math.min(room, Cluster.PAGE / 2);
      Map<String, Document> lines = new LinkedHashMap<>();
      Consumer<Document> keep = document -> lines.putIfAbsent(document.id(), document);
      Searched searched = fetch(Dsl.ALL, size, true, keep);
      int start = lines.size();
      searched = searched.with(fetch(source.errorLines(), size, true, keep).coverage());
      for (Object clause : List.of(source.errorLines(), Dsl.ALL)) {
        List<Document> latest = new ArrayList<>();
        searched = searched.with(fetch(clause, size, false, latest::add).coverage());
        latest.forEach(document -> lines.remove(document.id()));
        latest.reversed().forEach(keep);
      }
      List<Document> read = List.copyOf(lines.values());
      read.stream().limit(start).forEach(excerpt::add);
      excerpt.skip(searched.total() - read.size());
      read.stream().skip(start).forEach(excerpt::add);
      if (strangers.get() > 0) {
        searched =
            searched.with(
                Coverage.lacking(
                    Coverage.Gap.PARTIAL,
                    "The trace id is mapped as text alone and is part of other ids, whose lines are among those counted as omitted."));
      }
      return searched.with(
          Coverage.COMPLETE.note(
              "The trace has over "
                  + Cluster.PAGE
                  + " lines. Those left out between its errors are counted with the first cut."));
    }

    private Searched fetch(Object clause, int size, boolean oldestFirst, Consumer<Document> sink) {
      Settings settings = source.settings();
      Search search =
          new Search(Dsl.all(source.during(window), query(settings, traceId), clause), size);
      search =
          oldestFirst
              ? search.oldestFirst(settings.timeField())
              : search.newestFirst(settings.timeField());
      return source
          .cluster()
          .search(
              index,
              fields.isEmpty() ? search : search.only(fields),
              document -> {
                if (document.traceIds().contains(traceId)) {
                  sink.accept(document);
                } else {
                  strangers.incrementAndGet();
                }
              });
    }
  }
}
