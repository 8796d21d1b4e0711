package dev.signalbox.digest.tools;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Deliveries;
import dev.signalbox.digest.archive.Health;
import dev.signalbox.digest.archive.Periods;
import dev.signalbox.digest.archive.Periods.Period;
import dev.signalbox.digest.archive.Reports;
import dev.signalbox.digest.report.Report;
import dev.signalbox.digest.report.Verdict;
import dev.signalbox.digest.settings.Sections;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code get_latest_digest}. */
public record LatestDigest(Supplier<Sections> settings, Archive archive) {
  /** A scheduled run may take this long before it counts as missed. */
  private static final Duration GRACE = Duration.ofMinutes(10);

  /**
   * A source that was left out of the polls for this long, while others went on, has been removed.
   */
  private static final Duration GONE = Duration.ofDays(1);

  private static final Comparator<Report> WORST_FIRST =
      Comparator.comparingInt(LatestDigest::rank)
          .thenComparingInt(report -> report.verdict() == null ? 0 : -report.verdict().unresolved())
          .thenComparing(Comparator.comparingLong(Report::id).reversed());

  record Arguments(@Doc("One source's name; default the worst of all") @Nullable String source) {}

  record Other(String source, long id, Instant createdAt, @Nullable Verdict verdict) {}

  record Result(
      boolean found,
      @Sparse @Nullable Report report,
      @Doc("The other sources' latest digests") @Sparse List<Other> others,
      @Doc("A scheduled run was missed") @Sparse boolean stale) {}

  private record Stored(
      List<Report> latest, Map<String, Period> periods, List<Health.Check> checks) {}

  public Tool tool() {
    return Tool.reading(
            "get_latest_digest",
            "The newest stored digest: what happened in the last period, worst first. With no source it is the most severe of each source's latest, and others lists the rest. Check found first. For what fires right now use get_active_alerts."
                + Known.VERDICT)
        .of(Arguments.class, Result.class, this::answer);
  }

  private Answer<Result> answer(Arguments arguments, Call call) {
    String source = Known.asked(arguments.source());
    Predicate<String> wanted = name -> call.maySee(name) && (source == null || source.equals(name));
    Stored stored =
        archive
            .read(
                sql ->
                    new Stored(
                        new Deliveries(sql)
                            .attach(
                                new Reports(sql)
                                    .latestDigests().stream()
                                        .filter(report -> wanted.test(report.source()))
                                        .toList(),
                                call.now()),
                        new Periods(sql, Report.Type.DIGEST).all(),
                        new Health(sql).all()))
            .orElse(new Stored(List.of(), Map.of(), List.of()));
    List<SourceRef<Source>> held =
        call.sources().stream().filter(ref -> wanted.test(ref.name())).toList();
    Set<String> retired = retired(stored, held);
    List<Report> ranked =
        stored.latest().stream()
            .sorted(
                Comparator.<Report, Boolean>comparing(report -> retired.contains(report.source()))
                    .thenComparing(WORST_FIRST))
            .toList();
    Map<String, Instant> made =
        ranked.stream().collect(Collectors.toMap(Report::source, Report::createdAt));
    List<String> missed =
        Stream.concat(made.keySet().stream(), held.stream().map(SourceRef::name))
            .distinct()
            .sorted()
            .filter(
                name ->
                    !retired.contains(name)
                        && missed(
                            stored.periods().getOrDefault(name, Period.NONE),
                            made.get(name),
                            call.now()))
            .toList();
    Coverage coverage =
        missed.isEmpty()
            ? Coverage.COMPLETE
            : Coverage.COMPLETE.note(
                "A scheduled digest is overdue for "
                    + String.join(", ", missed)
                    + ": what happened since is unknown. Tell the operator, as serve may be down.");
    if (ranked.isEmpty()) {
      return Answer.of(new Result(false, null, List.of(), !missed.isEmpty()))
          .note(Known.whyNone(source, stored.periods().keySet(), call))
          .with(coverage);
    }
    List<String> lacking =
        held.stream()
            .map(SourceRef::name)
            .filter(
                name ->
                    !made.containsKey(name)
                        && stored.periods().getOrDefault(name, Period.NONE).skippedAt() == null)
            .toList();
    if (!lacking.isEmpty()) {
      coverage =
          coverage.and(
              Coverage.lacking(
                  Coverage.Gap.PARTIAL,
                  "There is no digest yet of " + String.join(", ", lacking) + "."));
    }
    if (!retired.isEmpty()) {
      coverage =
          coverage.note(
              "Digests are no longer made of "
                  + String.join(", ", retired)
                  + " (removed, or up with nothing to read), so its last one is history.");
    }
    return Answer.of(
            new Result(
                true,
                ranked.getFirst(),
                ranked.stream()
                    .skip(1)
                    .map(
                        report ->
                            new Other(
                                report.source(), report.id(), report.createdAt(), report.verdict()))
                    .toList(),
                !missed.isEmpty()))
        .with(coverage);
  }

  /**
   * The sources whose last digest will have no successor, and so must not outrank the others' for
   * ever.
   */
  private static Set<String> retired(Stored stored, List<SourceRef<Source>> held) {
    Instant lastPoll =
        stored.checks().stream()
            .map(Health.Check::at)
            .max(Instant::compareTo)
            .orElse(Instant.EPOCH);
    Set<String> live =
        Stream.concat(
                held.stream().map(SourceRef::name),
                stored.checks().stream()
                    .filter(check -> check.at().plus(GONE).isAfter(lastPoll))
                    .map(Health.Check::source))
            .collect(Collectors.toSet());
    return stored.latest().stream()
        .filter(
            report ->
                stored.periods().getOrDefault(report.source(), Period.NONE).skippedAt() != null
                    || (!live.contains(report.source())
                        && report.createdAt().plus(GONE).isBefore(lastPoll)))
        .map(Report::source)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** By the daemon's own plan if it left one; else by this process's schedule. */
  private boolean missed(Period period, @Nullable Instant made, Instant now) {
    return Optional.ofNullable(period.dueAt())
        .or(
            () ->
                Optional.ofNullable(made)
                    .flatMap(
                        last ->
                            settings
                                .get()
                                .digest()
                                .scheduleOf(Report.Type.DIGEST)
                                .map(schedule -> schedule.after(last))))
        .filter(due -> due.plus(GRACE).isBefore(now))
        .isPresent();
  }

  private static int rank(Report report) {
    Verdict verdict = report.verdict();
    return verdict == null
        ? 2
        : switch (verdict.severity()) {
          case CRITICAL -> 0;
          case WARNING -> 1;
          case INFO -> verdict.healthy() ? 4 : 3;
        };
  }
}
