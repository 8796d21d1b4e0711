package dev.signalbox.investigate.changed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.series.Labels;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer, which stays small however much changed. */
final class Report {
  /**
   * Bytes for each suspect that was asked for, which with the notes keeps the default answer under
   * 6 KB.
   */
  private static final int SHARE = 820;

  private static final int MOST_EVIDENCE = 4;
  private static final int MOST_NOTES = 4;

  record Suspect(
      String name, Instant onset, List<Clue.Evidence> evidence, @Sparse int evidenceOmitted) {}

  record Result(
      @Doc("Null when nothing was found but some data went unread") @Nullable Boolean changed,
      Instant start,
      Instant end,
      List<Suspect> suspects,
      int suspectsTotal,
      @Sparse int suspectsOmitted,
      long seriesExamined,
      long linesExamined,
      @Doc("Sources that were not read, or only in part; the notes say why")
          List<String> sourcesUnread) {}

  private Report() {}

  static Answer<Result> of(Question question, Board.Findings findings, int limit) {
    Coverage coverage = doubts(question, findings).and(findings.coverage());
    List<Lineup.Suspect> all = Lineup.of(findings);
    List<Lineup.Suspect> notable = all.stream().filter(Lineup.Suspect::isNotable).toList();
    List<Suspect> shown = fit(notable.stream().limit(limit).toList(), SHARE * Math.max(5, limit));
    if (findings.names().isEmpty() && coverage.isComplete()) {
      coverage =
          coverage.and(
              Coverage.lacking(
                  Coverage.Gap.PARTIAL,
                  "There was no series, log line or new alert to compare. Check the window and match."));
    }
    Boolean changed =
        !notable.isEmpty() ? Boolean.TRUE : coverage.isComplete() ? Boolean.FALSE : null;
    Answer<Result> answer =
        Answer.of(
                new Result(
                    changed,
                    question.window().start(),
                    question.window().end(),
                    shown,
                    notable.size(),
                    notable.size() - shown.size(),
                    findings.series(),
                    findings.lines(),
                    findings.unread()))
            .with(brief(coverage));
    if (notable.isEmpty() && !all.isEmpty()) {
      Clue nearest = all.getFirst().clues().getFirst();
      return answer.note(
          Text.shorten(
              "Nothing was large, lasting and new enough to count. The nearest, in "
                  + nearest.suspect()
                  + ": "
                  + nearest.evidence().summary(),
              300));
    }
    return answer;
  }

  /** What suggests that an argument was mistyped. */
  private static Coverage doubts(Question question, Board.Findings findings) {
    Coverage doubts = Coverage.COMPLETE;
    Optional<String> label = question.chosenLabel();
    if (label.isPresent() && !findings.named() && !findings.names().isEmpty()) {
      String what =
          "Nothing that was read has the label " + Labels.quote(Text.shorten(label.get(), 60));
      String advice = "Give group_by one label's name, or leave it out.";
      if (findings.unread().isEmpty()) {
        throw Failure.invalidArgument(what, advice);
      }
      doubts = Coverage.lacking(Coverage.Gap.PARTIAL, what + ". " + advice);
    }
    if (findings.unmet().isEmpty()) {
      return doubts;
    }
    String unmet =
        findings.unmet().stream()
            .map(one -> Labels.name(one.label()) + one.operator() + Labels.quote(one.value()))
            .collect(Collectors.joining(", ", "{", "}"));
    return doubts.and(
        Coverage.lacking(
            Coverage.Gap.PARTIAL,
            "Nothing that was read matches "
                + Text.shorten(unmet, 120)
                + ", so this answer says nothing of it. Check the spelling."));
  }

  /**
   * Every suspect gets its best evidence before any gets more, and other kinds before more of the
   * same.
   */
  private static List<Suspect> fit(List<Lineup.Suspect> suspects, int budget) {
    List<List<Clue.Evidence>> offered = suspects.stream().map(Report::varied).toList();
    int[] counts = new int[suspects.size()];
    int left = budget;
    for (int round = 0; round < MOST_EVIDENCE; round++) {
      for (int i = 0; i < counts.length; i++) {
        if (counts[i] == round && round < offered.get(i).size() && (i == 0 || counts[i - 1] > 0)) {
          Clue.Evidence next = offered.get(i).get(round);
          int cost =
              60
                  + bytes(next.source() + next.summary() + next.query())
                  + (round == 0 ? 85 + bytes(name(suspects.get(i))) : 0);
          if (cost <= left || (i == 0 && round == 0)) {
            left -= cost;
            counts[i]++;
          }
        }
      }
    }
    return IntStream.range(0, counts.length)
        .filter(i -> counts[i] > 0)
        .mapToObj(
            i ->
                new Suspect(
                    name(suspects.get(i)),
                    suspects.get(i).onset().truncatedTo(ChronoUnit.SECONDS),
                    offered.get(i).subList(0, counts[i]),
                    offered.get(i).size() - counts[i]))
        .toList();
  }

  private static List<Clue.Evidence> varied(Lineup.Suspect suspect) {
    Set<List<?>> told = new HashSet<>();
    List<Clue> firsts =
        suspect.clues().stream()
            .filter(
                clue ->
                    clue.weight() >= Clue.NOTABLE / 2
                        && told.add(List.of(clue.role(), clue.evidence().kind())))
            .toList();
    return Stream.concat(firsts.stream(), suspect.clues().stream())
        .map(Clue::evidence)
        .distinct()
        .map(
            evidence ->
                new Clue.Evidence(
                    evidence.source(),
                    evidence.kind(),
                    Text.shorten(evidence.summary(), 260),
                    evidence.query()))
        .toList();
  }

  private static String name(Lineup.Suspect suspect) {
    return Text.shorten(suspect.name(), 200);
  }

  /** As JSON, where a quote or a backslash takes two. */
  private static int bytes(String text) {
    return Labels.quote(text).getBytes(UTF_8).length;
  }

  /** The notes appear twice in a text answer, and many sources may each have one. */
  private static Coverage brief(Coverage coverage) {
    List<String> notes =
        coverage.notes().stream().limit(MOST_NOTES).map(note -> Text.shorten(note, 240)).toList();
    Coverage brief = Coverage.COMPLETE;
    for (String note : notes) {
      brief = brief.note(note);
    }
    for (Coverage.Gap gap : coverage.gaps()) {
      brief = brief.and(Coverage.lacking(gap, notes.getFirst()));
    }
    int more = coverage.notes().size() - notes.size();
    return more == 0
        ? brief
        : brief.note(more + " more notes were left out; name one source to see its own.");
  }
}
