package dev.signalbox.digest.findings;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Text;
import dev.signalbox.digest.report.Verdict;
import dev.signalbox.toolkit.Severity;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The verdict that a report's lines lead to, and its text. */
public record Template(String source, Scope scope, List<Line> lines, Cleaner cleaner) {
  /** With a model's summary, the whole still fits one Telegram message. */
  private static final int BUDGET = 3000;

  private static final int LONGEST_LINE = 320;

  /** Health needs evidence: something was read, and every line is mere background. */
  public Verdict verdict() {
    return new Verdict(
        lines.stream().map(Line::severity).min(Comparator.naturalOrder()).orElse(Severity.INFO),
        !lines.isEmpty() && lines.stream().allMatch(line -> line.kind() == Line.Kind.CONTEXT),
        count(Line.Kind.UNRESOLVED));
  }

  public String text() {
    StringBuilder text =
        new StringBuilder(headline())
            .append('\n')
            .append(scope.isTrends() ? "Trends, " : "Digest, ")
            .append(scope.time(scope.period().start()))
            .append(" to ")
            .append(scope.time(scope.period().end()))
            .append(' ')
            .append(scope.zone().getId())
            .append('\n');
    List<Line> sorted = lines.stream().sorted(Line.WORST_FIRST).toList();
    for (int i = 0; i < sorted.size(); i++) {
      Line line = sorted.get(i);
      // Masking comes before the cut, which could otherwise leave half a credential unrecognised.
      String shown =
          (line.kind() == Line.Kind.CONTEXT ? "- " : "[" + name(line.severity()) + "] ")
              + Text.shorten(Text.oneLine(cleaner.clean(line.text())), LONGEST_LINE);
      if (text.length() + shown.length() > BUDGET) {
        return text + "\n" + leftOut(sorted.subList(i, sorted.size()));
      }
      text.append('\n').append(shown);
    }
    return text.toString();
  }

  private String headline() {
    Verdict verdict = verdict();
    if (verdict.healthy()) {
      return source + ": healthy";
    }
    StringJoiner parts =
        new StringJoiner(
            ", ",
            source
                + ": "
                + (verdict.severity() == Severity.INFO ? "not clear" : verdict.severity().name())
                + ", ",
            "");
    int findings = count(Line.Kind.ALERT) + count(Line.Kind.METRIC) + count(Line.Kind.LOG);
    if (count(Line.Kind.UNREAD) > 0) {
      parts.add("not read in full");
    }
    if (verdict.unresolved() > 0) {
      parts.add(Scope.count(verdict.unresolved(), "unresolved alert"));
    }
    if (findings > 0) {
      parts.add(Scope.count(findings, verdict.unresolved() > 0 ? "other finding" : "finding"));
    }
    return parts.toString();
  }

  private static String leftOut(List<Line> rest) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    rest.forEach(
        line ->
            counts.merge(
                line.kind() == Line.Kind.CONTEXT
                    ? "background"
                    : line.kind() == Line.Kind.UNREAD ? "unread" : name(line.severity()),
                line.covers(),
                Integer::sum));
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(joining(", ", "Left out for length: ", "."));
  }

  private int count(Line.Kind kind) {
    return lines.stream().filter(line -> line.kind() == kind).mapToInt(Line::covers).sum();
  }

  private static String name(Severity severity) {
    return severity.name().toLowerCase(Locale.ROOT);
  }
}
