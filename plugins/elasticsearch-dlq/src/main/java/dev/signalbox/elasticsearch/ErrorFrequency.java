package dev.signalbox.elasticsearch;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.logs.Entry;
import dev.signalbox.toolkit.logs.Miner;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code get_error_frequency}. The server counts what it can decide, and the rest is read here. */
final class ErrorFrequency {
  private static final int SAMPLE = 300;
  private static final int SPELLINGS = 20;
  private static final int LONGEST_PATTERN = 2000;

  record Arguments(
      @Doc("Exception class name, or words of the message in order; <*> is any text")
          String errorType,
      @Doc("Index names or * patterns, comma-separated") String index,
      @Doc("How far back from now") Duration window) {}

  record Frequency(
      long count, @Nullable Instant firstSeen, @Nullable Instant lastSeen, String pattern) {}

  private final Elasticsearch source;
  private final String index;
  private final Phrase phrase;
  private final Object during;
  private final Miner<double[]> templates =
      new Miner<>(() -> new double[1], (a, b) -> new double[] {a[0] + b[0]});
  private final TreeSet<Instant> ends = new TreeSet<>();
  private Coverage coverage = Coverage.COMPLETE;
  private long count;

  private ErrorFrequency(Elasticsearch source, String index, Phrase phrase, Window window) {
    this.source = source;
    this.index = index;
    this.phrase = phrase;
    this.during = source.during(window);
  }

  static Tool tool() {
    return Tool.reading(
            "get_error_frequency",
            "Count the Elasticsearch log lines that have an error, exactly, with when it was first and last seen in the window and its commonest message template.")
        .on(
            Elasticsearch.class,
            Arguments.class,
            Frequency.class,
            (source, arguments, call) -> {
              Window window = Window.ending(call.now(), arguments.window());
              return new ErrorFrequency(
                      source,
                      source.indices().choose(arguments.index()),
                      Phrase.of(arguments.errorType()),
                      window)
                  .answer(arguments.errorType(), window, call);
            });
  }

  private Answer<Frequency> answer(String errorType, Window window, Call call) {
    TextFields fields = TextFields.of(source, index);
    List<Object> certain = new ArrayList<>(List.of(phrase.certain(fields)));
    Object doubtful = phrase.doubtful(fields);
    if (doubtful != null && learnSpellings(doubtful, fields, certain)) {
      verify(Dsl.all(during, doubtful, Dsl.not(Dsl.any(certain))), call);
    }
    countUpstream(Dsl.any(certain));
    if (count == 0) {
      Coverage why =
          new WhyEmpty(source, index, window, call).error(phrase.certain(fields), coverage);
      return Answer.of(new Frequency(0, null, null, errorType)).with(why).quietly();
    }
    String pattern =
        templates.groups().stream()
            .max(Comparator.comparingDouble(group -> group.tally()[0]))
            .map(Miner.Group::template)
            .orElse(errorType);
    return Answer.of(
            new Frequency(
                count,
                ends.isEmpty() ? null : ends.first(),
                ends.isEmpty() ? null : ends.last(),
                Text.shorten(pattern, LONGEST_PATTERN)))
        .with(coverage)
        .quietly();
  }

  /**
   * Adds to what is certain the spellings that a few doubtful lines have, and tells whether there
   * are any such lines.
   */
  private boolean learnSpellings(Object doubtful, TextFields fields, List<Object> certain) {
    Set<String> spellings = new TreeSet<>();
    Searched searched =
        source
            .cluster()
            .search(
                index,
                new Search(Dsl.all(during, doubtful, Dsl.not(certain.getFirst())), SPELLINGS)
                    .atRandom(source.settings().timeField())
                    .only(source.settings().textFields()),
                document ->
                    document
                        .errorTexts()
                        .forEach(text -> phrase.spellingIn(text).ifPresent(spellings::add)));
    spellings.forEach(spelling -> certain.add(fields.inTexts(spelling)));
    return searched.total() > 0 || !searched.coverage().isComplete();
  }

  private void verify(Object query, Call call) {
    Cluster.Scan scan =
        source
            .cluster()
            .scan(
                index,
                query,
                query,
                call,
                document -> {
                  if (document.says(phrase)) {
                    count++;
                    see(document.time().truncatedTo(ChronoUnit.MILLIS));
                    mine(document.message(), 1);
                  }
                });
    coverage = coverage.and(scan.coverage());
    if (scan.stoppedAt() != null) {
      coverage =
          coverage.and(
              Searched.partial(
                  "too many lines had to be checked one by one, and those before "
                      + scan.stoppedAt()
                      + " were not"));
    }
  }

  private void countUpstream(Object certain) {
    String timeField = source.settings().timeField();
    List<String> sample = new ArrayList<>();
    Searched searched =
        source
            .cluster()
            .search(
                index,
                new Search(Dsl.all(during, certain), SAMPLE)
                    .atRandom(timeField)
                    .only(source.settings().textFields())
                    .aggregate("first", "min", Map.of("field", timeField))
                    .aggregate("last", "max", Map.of("field", timeField)),
                document -> sample.add(document.message()));
    count += searched.total();
    see(searched.time("first"));
    see(searched.time("last"));
    sample.forEach(message -> mine(message, (double) searched.total() / sample.size()));
    coverage = coverage.and(searched.coverage());
    if (searched.total() > SAMPLE) {
      coverage = coverage.note("pattern is the commonest in a random " + SAMPLE + " of the lines.");
    }
  }

  private void mine(String message, double weight) {
    templates.add(Entry.parse(message).message())[0] += weight;
  }

  private void see(@Nullable Instant time) {
    if (time != null && ends.add(time) && ends.size() > 2) {
      ends.remove(ends.higher(ends.first()));
    }
  }
}
