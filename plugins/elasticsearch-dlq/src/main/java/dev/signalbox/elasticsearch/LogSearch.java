package dev.signalbox.elasticsearch;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Range;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code elasticsearch_search}. */
final class LogSearch {
  private static final int LONGEST_VALUE = 1000;

  record Arguments(
      @Doc("Lucene query string, such as level:error AND \"timed out\"; * for all") String query,
      @Doc("Index names or * patterns; default: the source's") @Nullable String index,
      @Doc("Default: an hour before end") @Nullable Instant start,
      @Doc("Default: now") @Nullable Instant end,
      @Doc("Most lines or values") @Default("20") @Range(max = 200) int limit,
      @Doc("Field to count matches by, instead of listing them") @Nullable String countBy) {}

  /**
   * The matches, or their counts.
   *
   * @param inOtherValues matches whose value is not among {@code counts}
   * @param withoutValue matches that lack the field
   */
  record Matches(
      long total,
      Instant start,
      Instant end,
      List<Document.Shown> lines,
      @Sparse long linesOmitted,
      @Sparse List<Tally.Count> counts,
      @Sparse long inOtherValues,
      @Sparse long withoutValue) {}

  private LogSearch() {}

  static Tool tool() {
    return Tool.reading(
            "elasticsearch_search",
            "Search logs in Elasticsearch, newest first, with the exact total; or count them by one field. For one trace use get_trace_context; for an overview, log_patterns.")
        .on(Elasticsearch.class, Arguments.class, Matches.class, LogSearch::answer);
  }

  private static Answer<Matches> answer(Elasticsearch source, Arguments arguments, Call call) {
    String index = source.indices().choose(arguments.index());
    Window window = Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), call.now());
    Object query = Dsl.all(source.during(window), Dsl.queryString(arguments.query()));
    Matches matches;
    Coverage coverage;
    if (arguments.countBy() == null || arguments.countBy().isBlank()) {
      List<Document.Shown> lines = new ArrayList<>();
      Searched searched =
          source
              .cluster()
              .search(
                  index,
                  new Search(query, arguments.limit()).newestFirst(source.settings().timeField()),
                  document -> lines.add(document.shown(LONGEST_VALUE)));
      matches =
          new Matches(
              searched.total(),
              window.start(),
              window.end(),
              lines,
              searched.total() - lines.size(),
              List.of(),
              0,
              0);
      coverage = searched.coverage();
    } else {
      Tally tally = Tally.of(source, index, query, arguments.countBy().strip(), arguments.limit());
      matches =
          new Matches(
              tally.total(),
              window.start(),
              window.end(),
              List.of(),
              0,
              tally.counts(),
              tally.others(),
              tally.without());
      coverage = tally.coverage();
    }
    return Answer.of(matches)
        .with(
            matches.total > 0
                ? coverage
                : new WhyEmpty(source, index, window, call).query(arguments.query(), coverage));
  }
}
