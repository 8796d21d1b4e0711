package dev.signalbox.loki;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Window;
import dev.signalbox.loki.LokiApi.Direction;
import dev.signalbox.toolkit.logs.Levels;
import dev.signalbox.toolkit.series.Labels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines of one filter, as the {@link Logs} capability asks for them. */
final class LokiLogs {
  /** A shorter id may be part of another one, or of any word. */
  private static final int UNMISTAKABLE_ID = 16;

  private static final String FATAL = "fatal|ftl|crit|critical|panic|emerg|emergency";
  private static final String ERROR = FATAL + "|err|error|erro|eror|severe";

  /** Besides the words: stack traces, klog's letter, and syslog's or Bunyan's number. */
  private static final String IN_LINE =
      "(?i)err|eror|fatal|ftl|crit|panic|emerg|severe|exception|traceback|^[EF]\\d{4} |^<\\d+>|level\"?[:=] ?[56]0";

  private final Loki loki;
  private final Window window;
  private final String query;
  private Coverage coverage;

  LokiLogs(Loki loki, Logs.Filter filter) {
    if (filter.index() != null) {
      throw Failure.invalidArgument(
          "A Loki source has no indices",
          "Leave index out, and pick streams with a selector in query.");
    }
    Found<String> admitted = loki.admitted(filter.query(), filter.window());
    this.loki = loki;
    this.window = filter.window();
    this.query = LogQl.open(admitted.value());
    this.coverage = admitted.coverage();
  }

  /**
   * A line filter does not see structured metadata and a label filter does not see the line, so
   * both are asked.
   */
  Found<List<Logs.Line>> trace(String traceId, int limit) {
    if (traceId.isBlank()) {
      throw Failure.invalidArgument("The trace id is empty", "Give the id as it is logged.");
    }
    // Tempo pads a 64-bit id with zeros, which the service that logs it may not.
    String core = traceId.matches("0{16}\\p{XDigit}{16}") ? traceId.substring(16) : traceId;
    String literal = "(?i)" + core.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0");
    String inLine =
        " |~ "
            + Labels.quote(literal)
            + (core.length() < UNMISTAKABLE_ID
                ? " |~ " + Labels.quote("(^|[^[:alnum:]_-])" + literal + "($|[^[:alnum:]_-])")
                : "");
    String inLabels =
        anyOf(LogLine.TRACE_IDS, core.equals(traceId) ? literal : "(0{16})?" + literal);
    int asked = Math.min(limit, loki.settings().maxEntries() - 1) + 1;
    List<List<LogLine>> read =
        noting(
            Together.map(
                List.of(inLine, inLabels),
                stage -> loki.api().lines(query + stage, window, asked, Direction.FORWARD)));
    List<Logs.Line> lines = merged(read.stream().flatMap(List::stream));
    if (lines.size() >= asked) {
      leftOut("The trace has more than " + (asked - 1) + " lines in Loki; these are its first.");
    }
    return new Found<>(lines.stream().limit(asked - 1L).toList(), coverage);
  }

  Found<List<Logs.Line>> sample(int limit) {
    List<Logs.Line> lines = merged(spread(query, limit).stream());
    return new Found<>(lines, coverage);
  }

  /**
   * Labelled errors and lines that merely mention one are read apart, so that the second kind
   * cannot crowd out the first.
   */
  Found<List<Logs.Line>> errors(int limit) {
    List<String> levels =
        Stream.concat(Stream.of("detected_level"), LogLine.LEVELS.stream()).toList();
    List<LogLine> read = new ArrayList<>(spread(query + anyOf(levels, "(?i)" + ERROR), limit));
    read.addAll(
        spread(
            query
                + " |~ "
                + Labels.quote(IN_LINE)
                + levels.stream()
                    .map(label -> " | " + label + "!~" + Labels.quote("(?i)" + ERROR))
                    .collect(joining()),
            limit));
    if (coverage.gaps().contains(Coverage.Gap.SAMPLED)) {
      // The one fatal line must outlast a flood of errors too.
      read.addAll(spread(query + anyOf(levels, "(?i)" + FATAL), limit));
      read.addAll(spread(query + " |~ " + Labels.quote("(?i)fatal|panic|critical|emerg"), limit));
    }
    List<Logs.Line> errors =
        merged(read.stream()).stream().filter(line -> Levels.isError(line.level())).toList();
    if (errors.size() <= limit) {
      return new Found<>(errors, coverage);
    }
    leftOut("Loki has more error lines than were kept; these are a sample from the whole window.");
    Map<Boolean, List<Logs.Line>> fatal =
        errors.stream().collect(Collectors.partitioningBy(line -> line.level().equals("FATAL")));
    List<Logs.Line> others = fatal.getOrDefault(false, List.of());
    List<Logs.Line> worst =
        Sampler.thinned(
            fatal.getOrDefault(true, List.of()),
            Math.max(limit - limit / 2, limit - others.size()));
    return new Found<>(
        Stream.concat(worst.stream(), Sampler.thinned(others, limit - worst.size()).stream())
            .sorted(Comparator.comparing(Logs.Line::time))
            .toList(),
        coverage);
  }

  Found<Long> count() {
    Found<Long> total = new Sampler(loki, window).count(query);
    return new Found<>(total.value(), coverage.and(total.coverage()));
  }

  private List<LogLine> spread(String lines, int limit) {
    return noting(List.of(new Sampler(loki, window).read(lines, limit))).getFirst();
  }

  private List<List<LogLine>> noting(List<Found<List<LogLine>>> read) {
    read.forEach(found -> coverage = coverage.and(found.coverage()));
    return read.stream().map(Found::value).toList();
  }

  private void leftOut(String note) {
    coverage = coverage.and(Coverage.lacking(Coverage.Gap.SAMPLED, note));
  }

  private static String anyOf(List<String> labels, String pattern) {
    return labels.stream()
        .map(label -> label + "=~" + Labels.quote(pattern))
        .collect(joining(" or ", " | ", ""));
  }

  /** Each line once, oldest first. */
  private static List<Logs.Line> merged(Stream<LogLine> lines) {
    return lines
        .distinct()
        .sorted(Comparator.comparing(LogLine::time))
        .map(LogLine::forCapability)
        .toList();
  }
}
