package dev.signalbox.tempo;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.series.Labels;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code tempo_get_trace}. */
final class TraceLookup {
  /** W3C's header: version, trace id, span id and flags. */
  private static final Pattern TRACEPARENT =
      Pattern.compile("\\p{XDigit}{2}-(\\p{XDigit}{32})-\\p{XDigit}{16}-\\p{XDigit}{2}");

  record Arguments(@Doc("In hex, from a search or a log line") String traceId) {}

  private TraceLookup() {}

  static Tool tool() {
    return Tool.reading(
            "tempo_get_trace",
            "Show one trace: where it failed, where its time went, then the span tree with repeats folded.")
        .on(Tempo.class, Arguments.class, Text.class, TraceLookup::answer);
  }

  private static Answer<Text> answer(Tempo tempo, Arguments arguments, Call call) {
    Matcher header = TRACEPARENT.matcher(arguments.traceId().strip());
    String digits =
        header.matches() ? header.group(1) : arguments.traceId().strip().replace("-", "");
    if (!digits.matches("\\p{XDigit}{1,32}")) {
      throw Failure.invalidArgument(
          "trace_id " + Labels.quote(Text.shorten(arguments.traceId(), 80)) + " is not a trace id",
          "Give up to 32 hex digits. tempo_search_traces finds ids.");
    }
    String id = Tempo.padded(digits);
    Found<List<Span>> spans =
        tempo.get("/api/v2/traces/{}", id).stream(new SpanReader(tempo)::read);
    Answer<Text> answer =
        spans.value().isEmpty()
            ? Answer.text(
                "Trace "
                    + id
                    + " not found. It may not have been sampled, may not have arrived yet, may have expired, or may belong to another tenant.")
            : Answer.of(new TraceReport(id, new Trace(spans.value())).text(call.textBudget()));
    return answer.with(spans.coverage());
  }
}
