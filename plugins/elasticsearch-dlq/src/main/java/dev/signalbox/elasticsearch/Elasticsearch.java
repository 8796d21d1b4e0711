package dev.signalbox.elasticsearch;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Found;
import dev.signalbox.api.Http;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Series;
import dev.signalbox.api.SourceContext;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.logs.Levels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Elasticsearch or OpenSearch cluster. */
final class Elasticsearch implements Logs, Metrics {
  private static final List<String> LABELS =
      List.of(
          "host",
          "host.name",
          "pod",
          "kubernetes.pod.name",
          "kubernetes.pod_name",
          "kubernetes.namespace",
          "instance",
          "job");

  private record Root(Version version) {
    record Version(String number, @Nullable String distribution) {}
  }

  private final Http http;
  private final Cleaner cleaner;
  private final Settings settings;
  private final Indices indices;
  private final Cluster cluster;

  Elasticsearch(SourceContext context, Settings settings) {
    this.http = context.http();
    this.cleaner = context.cleaner();
    this.settings = settings;
    this.indices = new Indices(settings.index(), settings.indexPrefix());
    this.cluster = new Cluster(context, settings);
  }

  Settings settings() {
    return settings;
  }

  Indices indices() {
    return indices;
  }

  Cluster cluster() {
    return cluster;
  }

  Cleaner cleaner() {
    return cleaner;
  }

  Object during(Window window) {
    return Dsl.during(settings.timeField(), window);
  }

  /**
   * The lines that may be errors: by their level, or without one by their words. {@link
   * Document#isError} decides.
   */
  Object errorLines() {
    Stream<String> levels =
        Levels.errorNames().stream()
            .flatMap(
                name ->
                    Stream.of(
                        name,
                        name.toUpperCase(Locale.ROOT),
                        name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1)));
    Stream<String> words =
        Levels.errorNames().stream()
            .filter(name -> name.length() > 2)
            .flatMap(name -> Stream.of(name, "level\\:" + name));
    return Dsl.any(
        List.of(
            Dsl.anyWord(settings.levelFields(), levels),
            Dsl.all(
                Dsl.not(Dsl.anyExists(settings.levelFields())),
                Dsl.anyWord(settings.messageFields(), words))));
  }

  @Override
  public Found<List<Line>> trace(String traceId, Window window, int limit) {
    Trace trace = Trace.read(this, indices.choose(null), traceId, window, limit, lineFields());
    List<Line> lines =
        trace.excerpt().first(limit).stream().map(document -> document.line(LABELS)).toList();
    return new Found<>(lines, sampled(trace.coverage(), lines.size(), trace.excerpt().total()));
  }

  @Override
  public Found<List<Line>> sample(Filter filter, int limit) {
    return draw(filter, Dsl.ALL, limit, _ -> true);
  }

  @Override
  public Found<List<Line>> errors(Filter filter, int limit) {
    return draw(filter, errorLines(), limit, Document::isError);
  }

  @Override
  public Optional<Found<List<Line>>> errorsWithout(Filter filter, List<String> phrases, int limit) {
    TextFields fields = TextFields.of(this, indices.choose(filter.index()));
    Object common =
        Dsl.any(phrases.stream().filter(Phrase::isSearchable).map(fields::holding).toList());
    return Optional.of(
        draw(filter, Dsl.all(errorLines(), Dsl.not(common)), limit, Document::isError));
  }

  @Override
  public Found<Long> count(Filter filter) {
    String index = indices.choose(filter.index());
    Searched searched = cluster.search(index, new Search(matching(filter), 0));
    return new Found<>(searched.total(), checked(index, searched));
  }

  @Override
  public List<Query> queries() {
    return settings.queries();
  }

  @Override
  public Coverage series(String query, Window window, Duration step, Consumer<Series> sink) {
    return Counts.overTime(this, query, window, step, sink);
  }

  /** A search proves the credentials. The version needs a privilege that a reading key lacks. */
  @Override
  public Optional<Probe> probe() {
    cluster.search(indices.choose(null), new Search(Dsl.NONE, 0));
    try {
      Reply reply = http.get("/").send();
      Root.Version version = reply.as(Root.class).version();
      return Optional.of(
          new Probe(
              ("opensearch".equals(version.distribution()) ? "OpenSearch " : "Elasticsearch ")
                  + version.number(),
              reply.date().orElse(null)));
    } catch (Failure withheld) {
      return Optional.of(new Probe(null, null));
    }
  }

  private Found<List<Line>> draw(
      Filter filter, Object clause, int limit, Predicate<Document> wanted) {
    String index = indices.choose(filter.index());
    int size = Math.min(limit, Cluster.PAGE);
    List<Line> lines = new ArrayList<>();
    Searched searched =
        cluster.search(
            index,
            new Search(Dsl.all(matching(filter), clause), size)
                .atRandom(settings.timeField())
                .only(lineFields()),
            document -> {
              if (wanted.test(document)) {
                lines.add(document.line(LABELS));
              }
            });
    lines.sort(Comparator.comparing(Line::time));
    return new Found<>(lines, sampled(checked(index, searched), size, searched.total()));
  }

  /** A range on a field that no index has matches nothing, and would pass for a quiet window. */
  Coverage checked(String index, Searched searched) {
    if (searched.total() > 0 || !searched.coverage().isComplete()) {
      return searched.coverage();
    }
    try {
      return Missing.timeless(
          settings,
          index,
          cluster.mapping(
              index, List.of(settings.timeField(), settings.messageFields().getFirst())));
    } catch (Failure unknown) {
      return searched.coverage();
    }
  }

  Object matching(Filter filter) {
    return Dsl.all(during(filter.window()), Dsl.queryString(filter.query()));
  }

  private List<String> lineFields() {
    return Stream.concat(settings.lineFields().stream(), LABELS.stream()).toList();
  }

  private static Coverage sampled(Coverage coverage, long read, long total) {
    return total <= read
        ? coverage
        : coverage.and(
            Coverage.lacking(
                Coverage.Gap.SAMPLED, "Read a sample of " + read + " of " + total + " lines."));
  }
}
