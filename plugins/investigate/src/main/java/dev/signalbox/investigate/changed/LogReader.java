package dev.signalbox.investigate.changed;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Text;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.change.Surge;
import dev.signalbox.toolkit.logs.Entry;
import dev.signalbox.toolkit.logs.LogPattern;
import dev.signalbox.toolkit.logs.LogSample;
import dev.signalbox.toolkit.logs.Miner;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the log templates that are new or surging. */
record LogReader(String source, Question question, Board board) {
  private static final int LINES = 5000;

  /** Fewer lines show no rhythm. */
  private static final int STEADY = 30;

  /** How long a line may take to become searchable. */
  private static final Duration LAG = Duration.ofMinutes(5);

  /** Both periods are read and mined as one, so that their samples and templates compare. */
  void read(Logs logs) {
    Logs.Filter all = Logs.Filter.of(question.span());
    // Each template is compared only with itself, so it does no harm that rare ones are sampled
    // more densely.
    LogSample sample = LogSample.read(logs, all, LINES).withRareErrors(logs, all, LINES);
    Coverage coverage = sample.coverage();
    if (coverage.gaps().stream().anyMatch(gap -> gap != Coverage.Gap.SAMPLED)
        || !sample.sampled()) {
      board.covered(source, coverage);
    } else if (sample.errorsSampled()) {
      board.missed(
          source,
          Coverage.Gap.SAMPLED,
          "it has over "
              + LINES
              + " error lines, so a rare new error may be missed, and counts are of a sample.");
    } else {
      board.note(
          "Source "
              + Labels.quote(source)
              + ": every error line was read, and a sample of the others.");
    }
    List<Logs.Line> lines =
        sample.lines().stream().filter(line -> board.admits(labels(line))).toList();
    board.examined(0, lines.size());
    Instant first =
        sample.lines().stream()
            .map(Logs.Line::time)
            .min(Instant::compareTo)
            .orElse(question.window().end());
    // A log of errors alone may well be silent for an hour; a source that is new has nothing before
    // that either.
    if (!first.isAfter(question.split())
        || !logs.sample(
                Logs.Filter.of(Window.ending(question.span().start(), Duration.ofDays(1))), 1)
            .value()
            .isEmpty()) {
      if (sample.lines().isEmpty()) {
        board.missed(
            source,
            Coverage.Gap.PARTIAL,
            "it has no log line from " + question.span() + ", though it had some the day before.");
      }
      silentSince(sample.lines())
          .ifPresent(
              since ->
                  board.missed(
                      source,
                      Coverage.Gap.PARTIAL,
                      "its lines break off at "
                          + since
                          + ", so collection itself may have failed."));
      compare(lines);
      return;
    }
    question
        .from(first)
        .ifPresentOrElse(
            instead -> {
              board.young(source, "log line", instead);
              new LogReader(source, instead, board).compare(lines);
            },
            () ->
                board.missed(
                    source,
                    Coverage.Gap.PARTIAL,
                    "it has no log line in the baseline, so none was compared."));
  }

  /** When a steady log fell silent for good. That errors cease is no such thing. */
  private Optional<Instant> silentSince(List<Logs.Line> lines) {
    List<Instant> times = lines.stream().map(Logs.Line::time).sorted().toList();
    if (times.size() < STEADY || lines.stream().allMatch(line -> Entry.of(line).isError())) {
      return Optional.empty();
    }
    Duration pause = Duration.between(question.span().start(), times.getFirst());
    for (int i = 1; i < times.size(); i++) {
      pause = Collections.max(List.of(pause, Duration.between(times.get(i - 1), times.get(i))));
    }
    Duration silence = Duration.between(times.getLast(), question.window().end());
    return silence.compareTo(LAG.plus(pause.multipliedBy(3))) > 0
        ? Optional.of(times.getLast())
        : Optional.empty();
  }

  private void compare(List<Logs.Line> lines) {
    for (LogPattern.Lines group : LogPattern.withLines(lines)) {
      group.lines().stream()
          .collect(
              Collectors.groupingBy(line -> board.suspect(question.name(labels(line)), source)))
          .forEach(
              (suspect, own) ->
                  Surge.of(
                          own.stream().map(Logs.Line::time).toList(),
                          question.span(),
                          question.split())
                      .ifPresent(
                          surge ->
                              board.add(
                                  clue(
                                      suspect,
                                      group.pattern(),
                                      Entry.of(own.getFirst()).message(),
                                      surge))));
    }
  }

  private static Map<String, String> labels(Logs.Line line) {
    Map<String, String> labels = new HashMap<>(line.labels());
    if (!line.service().isEmpty()) {
      labels.put("service", line.service());
    }
    return labels;
  }

  private Clue clue(String suspect, LogPattern pattern, String example, Surge surge) {
    Duration length = Duration.between(surge.onset(), surge.end());
    // It goes on unless the silence since is far longer than its usual pause.
    boolean open =
        Duration.between(surge.end(), question.window().end())
                .compareTo(length.dividedBy(surge.count()).multipliedBy(5).plus(question.step()))
            < 0;
    Instant end = open ? null : surge.end();
    double level = pattern.isError() ? 1.1 : pattern.level().equals("WARN") ? 0.5 : 0.15;
    boolean blip = surge.count() < (length.toSeconds() < 90 ? 30 : 5);
    double weight =
        level
            * Math.min(4, surge.strength())
            * (surge.before() == 0 ? 1 : Math.min(1, Math.log(surge.ratio()) / Math.log(30)))
            * (blip ? 0.25 : 1);
    String kind = pattern.level().isEmpty() ? "log line" : pattern.level();
    String summary =
        (surge.before() == 0
                ? "new " + kind
                : kind + " at " + Math.round(surge.ratio()) + " times its usual rate")
            + ", "
            + surge.count()
            + " lines"
            + Clue.during(surge.onset(), end)
            + ": "
            + Text.oneLine(pattern.template());
    String phrase =
        Stream.of(pattern.template().split(Pattern.quote(Miner.ANY)))
            .map(String::strip)
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    return new Clue(
        suspect,
        Role.ERRORS,
        pattern.template(),
        weight,
        surge.count(),
        surge.onset(),
        end,
        pattern.isError() ? example : "",
        new Clue.Evidence(source, Clue.Kind.LOG, summary, Labels.quote(opening(phrase))));
  }

  /** As many whole words as are worth searching for. */
  private static String opening(String phrase) {
    int cut = phrase.lastIndexOf(' ', 80);
    return phrase.length() <= 80 || cut < 0 ? phrase : phrase.substring(0, cut);
  }
}
