package dev.signalbox.digest.tools;

import dev.signalbox.api.Call;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the two report tools share. */
final class Known {
  static final String VERDICT =
      " Judge health by verdict.healthy alone, never by severity, critical or alert_count. A null verdict means not known, not all clear.";

  private Known() {}

  /** The source that was asked for; null for all. */
  static @Nullable String asked(@Nullable String source) {
    return source == null || source.isBlank() ? null : source;
  }

  /**
   * Says why there is no report. A source that the caller may not see reads as one that never was.
   */
  static String whyNone(@Nullable String source, Collection<String> stored, Call call) {
    List<String> names =
        Stream.concat(
                stored.stream().filter(call::maySee), call.sources().stream().map(SourceRef::name))
            .distinct()
            .sorted()
            .toList();
    if (source != null && !names.contains(source)) {
      return "No source named \""
          + Text.shorten(Text.oneLine(source), 64)
          + "\" is configured or has reports. "
          + Spelling.didYouMean(source, names)
          + "The sources are: "
          + (names.isEmpty() ? "none" : String.join(", ", names))
          + ".";
    }
    return "No such report has been made, which says nothing about health. Reports come from digest.schedule under serve, or from trigger_digest; get_active_alerts shows what fires now.";
  }
}
