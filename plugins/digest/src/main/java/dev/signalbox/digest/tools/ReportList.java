package dev.signalbox.digest.tools;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Range;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Deliveries;
import dev.signalbox.digest.archive.Periods;
import dev.signalbox.digest.archive.Reports;
import dev.signalbox.digest.report.Report;
import dev.signalbox.toolkit.Phrases;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code list_reports}. */
public record ReportList(Archive archive) {
  record Arguments(
      @Doc("Default both") Report.@Nullable Type type,
      @Doc("One source's name; default all") @Nullable String source,
      @Doc("YYYY-MM, in UTC") @Nullable String month,
      @Doc("Reports to return") @Default("20") @Range(max = 200) int limit) {}

  record Result(
      @Doc("The filter that was applied; empty for none") String type,
      String source,
      String month,
      @Doc("All that match in the archive, whatever the limit") long reportsTotal,
      List<Report> reports) {}

  private record Stored(List<String> sources, Reports.Page page) {}

  public Tool tool() {
    return Tool.reading(
            "list_reports",
            "Stored digests and weekly trends reports, newest first. reports_total counts all that match, whatever the limit."
                + Known.VERDICT
                + Phrases.TOTALS)
        .of(Arguments.class, Result.class, this::answer);
  }

  private Answer<Result> answer(Arguments arguments, Call call) {
    String source = Known.asked(arguments.source());
    YearMonth month = month(arguments.month());
    Stored stored =
        archive
            .read(
                sql -> {
                  List<String> all = Periods.sources(sql);
                  List<String> wanted =
                      all.stream()
                          .filter(
                              name -> call.maySee(name) && (source == null || source.equals(name)))
                          .toList();
                  Reports.Page page =
                      new Reports(sql)
                          .page(
                              new Reports.Filter(
                                  arguments.type(),
                                  source == null && wanted.size() == all.size() && !all.isEmpty()
                                      ? null
                                      : wanted,
                                  month),
                              arguments.limit());
                  return new Stored(
                      all,
                      new Reports.Page(
                          page.total(), new Deliveries(sql).attach(page.reports(), call.now())));
                })
            .orElse(new Stored(List.of(), Reports.Page.EMPTY));
    Answer<Result> answer =
        Answer.of(
            new Result(
                arguments.type() == null ? "" : arguments.type().name().toLowerCase(Locale.ROOT),
                requireNonNullElse(source, ""),
                month == null ? "" : month.toString(),
                stored.page().total(),
                stored.page().reports()));
    return stored.page().total() == 0
        ? answer.note(Known.whyNone(source, stored.sources(), call))
        : answer;
  }

  private static @Nullable YearMonth month(@Nullable String text) {
    if (text == null || text.isBlank()) {
      return null;
    }
    if (!text.strip().matches("\\d{4}-(0[1-9]|1[0-2])")) {
      throw Failure.invalidArgument(
          "month \"" + Text.shorten(Text.oneLine(text), 40) + "\" is not a month",
          "Write it like 2026-03.");
    }
    return YearMonth.parse(text.strip());
  }
}
