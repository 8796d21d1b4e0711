package dev.signalbox.dist.bench;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.incidents.Story;
import dev.signalbox.dist.incidents.Trial;
import dev.signalbox.dist.incidents.Trial.Verdict;
import java.util.List;
import java.util.Locale;

/**
 * How often what_changed finds a generated incident: {@code dist/bench Incidents [FIRST_SEED
 * [COUNT]]}. Misses go to stderr.
 */
public final class Incidents {
  private Incidents() {}

  public static void main(String[] arguments) {
    List<Story> stories =
        Story.series(
            arguments.length > 0 ? Long.parseLong(arguments[0]) : 2000,
            arguments.length > 1 ? Integer.parseInt(arguments[1]) : 120);
    try (Trial trial = Trial.load(stories);
        McpClient client = trial.product().stdio()) {
      report(stories.stream().map(story -> Verdict.of(story, client)).toList());
    }
    System.exit(0);
  }

  static void report(List<Verdict> verdicts) {
    for (Verdict verdict : verdicts) {
      Story story = verdict.story();
      if (!verdict.timesIt()) {
        System.err.printf(
            "Seed %d: %s of %s at %s: %s%n",
            story.seed(),
            story.kind(),
            story.culprit().name(),
            story.time(story.onset()),
            verdict.incident().text());
      }
      if (!verdict.staysQuiet()) {
        System.err.printf("Seed %d: quiet: %s%n", story.seed(), verdict.quiet().text());
      }
    }
    System.out.println(
        "| Incident | Cases | Right service first | And onset within 2 min | `changed` false in the quiet hour | Largest answer, bytes |\n|---|---|---|---|---|---|");
    for (Story.Kind kind : Story.Kind.values()) {
      row(
          kind.name().toLowerCase(Locale.ROOT).replace('_', ' '),
          verdicts.stream().filter(verdict -> verdict.story().kind() == kind).toList());
    }
    row("all", verdicts);
  }

  private static void row(String name, List<Verdict> verdicts) {
    System.out.printf(
        "| %s | %d | %d | %d | %d | %d |%n",
        name,
        verdicts.size(),
        verdicts.stream().filter(Verdict::namesTheCulprit).count(),
        verdicts.stream().filter(Verdict::timesIt).count(),
        verdicts.stream().filter(Verdict::staysQuiet).count(),
        verdicts.stream().mapToInt(Verdict::bytes).max().orElse(0));
  }
}
