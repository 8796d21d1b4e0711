package dev.signalbox.elasticsearch;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Key;
import dev.signalbox.api.Logs;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.elasticsearch.Recurrence.Classification;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code triage_dead_letter}: what failed in one trace, and how many others failed alike. */
final class Triage {
  private static final Duration LOOK_BACK = Duration.ofDays(7);
  private static final Duration MARGIN = Duration.ofMinutes(10);
  private static final Duration FOR_OTHER_SOURCES = Duration.ofSeconds(5);

  record Arguments(
      @Doc("Trace or correlation id of the message") String traceId,
      @Doc("Index names or * patterns; default: the source's") @Nullable String index,
      @Doc("Where to find the trace; default: 7 days") Trace.@Nullable Span timeRange,
      @Doc("Error to count; default: the one in the trace") @Nullable String errorType) {}

  /** The counts are of distinct traces, and null where there was nothing to count by. */
  record Verdict(
      Classification classification,
      @Nullable String errorType,
      @Nullable String failingService,
      @Nullable Long stormWindowCount,
      @Key("count_24h") @Nullable Long count24h,
      @Nullable Instant firstSeen,
      @Nullable Instant lastSeen,
      String context) {}

  private Triage() {}

  static Tool tool() {
    return Tool.reading(
            "triage_dead_letter",
            "Start here for a dead-lettered message: finds its error and failing service in Elasticsearch, counts the traces that failed alike, and classifies it as novel, recurring, storm, or unknown (could not tell; see notes). context is the trace as text.")
        .on(Elasticsearch.class, Arguments.class, Verdict.class, Triage::answer);
  }

  private static Answer<Verdict> answer(Elasticsearch source, Arguments arguments, Call call) {
    Settings settings = source.settings();
    String index = source.indices().choose(arguments.index());
    String traceId = Trace.id(arguments.traceId());
    Window window =
        arguments.timeRange() == null
            ? Window.ending(call.now(), LOOK_BACK)
            : arguments.timeRange().window();
    Sought named =
        arguments.errorType() == null || arguments.errorType().isBlank()
            ? null
            : Sought.named(arguments.errorType());

    if (traceId.isEmpty()) {
      return unknown(arguments, Transcript.none(arguments.traceId())).with(Trace.NO_ID);
    }

    int room = Math.max(100, Transcript.room(settings.traceMaxChars()));
    Both<Trace, TextFields> read =
        Both.of(
            call,
            () ->
                Trace.explained(source, index, traceId, window, room, settings.lineFields(), call),
            () -> TextFields.of(source, index));
    Trace trace = read.first();
    List<Document> lines = trace.excerpt().held().stream().map(Excerpt.Placed::line).toList();
    Found<List<Logs.Line>> others = elsewhere(source, traceId, around(lines, window), call);
    String context =
        Transcript.of(traceId, trace.excerpt(), others.value(), settings.traceMaxChars());
    Coverage coverage = trace.coverage().and(others.coverage());

    List<Document> errors = lines.stream().filter(Document::isError).toList();
    Sought sought = named != null || errors.isEmpty() ? named : Sought.like(Culprit.among(errors));
    if (sought == null || (lines.isEmpty() && !trace.coverage().isComplete())) {
      return unknown(arguments, context)
          .with(
              lines.isEmpty()
                  ? coverage
                  : coverage.note(
                      "None of the trace's "
                          + trace.excerpt().total()
                          + " lines is an error, so there is nothing to count. Give error_type, or a wider index or time_range."));
    }

    List<Document> own = lines.stream().filter(sought.test()).toList();
    Instant end =
        Stream.concat(errors.stream(), own.stream())
            .map(Document::time)
            .max(Instant::compareTo)
            .orElse(lines.isEmpty() ? window.end() : lines.getLast().time());
    Recurrence recurrence =
        Recurrence.of(source, index, read.second(), traceId, sought, own, end, call);
    Classification found = recurrence.classify();
    // With part of the trace unread, its real error may be another one.
    Classification classification =
        trace.coverage().isComplete() || found == Classification.STORM
            ? found
            : Classification.UNKNOWN;
    List<Document> blamed = named == null || own.isEmpty() ? errors : own;
    String service = blamed.isEmpty() ? "" : Culprit.among(blamed).service();
    return Answer.of(
            new Verdict(
                classification,
                sought.name(),
                service.isEmpty() ? null : service,
                recurrence.inStormWindow(),
                recurrence.inDay(),
                recurrence.firstSeen(),
                recurrence.lastSeen(),
                context))
        .with(coverage)
        .with(recurrence.coverage());
  }

  private static Answer<Verdict> unknown(Arguments arguments, String context) {
    return Answer.of(
        new Verdict(
            Classification.UNKNOWN, arguments.errorType(), null, null, null, null, null, context));
  }

  private static Window around(List<Document> lines, Window window) {
    return lines.isEmpty()
        ? window
        : new Window(
            Collections.max(List.of(window.start(), lines.getFirst().time().minus(MARGIN))),
            Collections.min(List.of(window.end(), lines.getLast().time().plus(MARGIN))));
  }

  /**
   * The trace's lines in the other log sources. One that fails costs its lines and nothing else.
   */
  private static Found<List<Logs.Line>> elsewhere(
      Elasticsearch source, String traceId, Window window, Call call) {
    List<SourceRef<Logs>> others =
        call.sources(Logs.class, null).stream()
            .filter(other -> other.failure().isPresent() || !other.get().equals(source))
            .toList();
    Duration limit = Collections.min(List.of(FOR_OTHER_SOURCES, call.timeLeft().dividedBy(3)));
    int room = Transcript.room(source.settings().traceMaxChars());
    List<Attempt<Found<List<Logs.Line>>>> attempts =
        call.each(
            others,
            others.size(),
            other -> call.within(limit, () -> other.get().trace(traceId, window, room)));
    List<Logs.Line> lines = new ArrayList<>();
    Coverage coverage = Coverage.COMPLETE;
    for (int i = 0; i < others.size(); i++) {
      String lacks = "context may lack lines of source \"" + others.get(i).name() + "\": ";
      try {
        Found<List<Logs.Line>> found = attempts.get(i).get();
        lines.addAll(found.value());
        if (!found.coverage().isComplete()) {
          coverage =
              coverage.and(
                  Coverage.lacking(
                      Coverage.Gap.SAMPLED, lacks + String.join(" ", found.coverage().notes())));
        }
      } catch (Failure failure) {
        coverage =
            coverage.and(
                Coverage.lacking(
                    Coverage.Gap.PARTIAL,
                    lacks + failure.what() + " The class and the counts do not depend on it."));
      }
    }
    return new Found<>(lines, coverage);
  }
}
