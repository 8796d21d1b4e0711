package dev.signalbox.digest.tools;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Attempt;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Registry;
import dev.signalbox.api.Route;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Health;
import dev.signalbox.digest.cycle.Poll;
import dev.signalbox.digest.settings.Sections;
import dev.signalbox.toolkit.Phrases;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code get_source_health} and {@code GET /sources}. */
public record SourceHealth(Supplier<Sections> settings, Archive archive) {
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(10);

  record Capabilities(boolean queryPrometheus, boolean queryLoki) {}

  record Row(
      String name,
      String type,
      boolean up,
      @Sparse @Nullable String error,
      Instant lastCollectedAt,
      @Doc("Nothing polls it any more, so up is old news") @Sparse boolean stale,
      @Doc("Null only says that this process has no working source of that name")
          @Nullable Capabilities capabilities) {}

  record Result(
      @Doc("Sources that are held here or have a record") int sourcesTotal, List<Row> sources) {}

  public void register(Registry registry) {
    registry.tool(
        Tool.reading(
                "get_source_health",
                "Whether each source can be reached, those that are down first, and which query tools it takes. A source with no fresh record is probed now. Up says nothing of the systems it watches: for those use get_active_alerts or get_latest_digest."
                    + Phrases.TOTALS)
            .of(Tool.NoArguments.class, Result.class, (_, call) -> answer(call)));
    registry.route(
        Route.reading(
            "/sources",
            (request, call) -> {
              request.arguments(Tool.NoArguments.class);
              return Route.Sent.json(200, answer(call).value());
            }));
  }

  private Answer<Result> answer(Call call) {
    Map<String, Health.Check> checks = new HashMap<>();
    Coverage coverage = Coverage.COMPLETE;
    try {
      call
          .within(share(call), () -> archive.read(sql -> new Health(sql).all()))
          .orElse(List.of())
          .stream()
          .filter(check -> call.maySee(check.source()))
          .forEach(check -> checks.put(check.source(), check));
    } catch (Failure failure) {
      coverage =
          Coverage.lacking(
              Coverage.Gap.PARTIAL,
              failure.what() + " Only this process's sources are listed, each probed now.");
    }
    Instant fresh = call.now().minus(settings.get().sourceHealth().freshFor());
    List<SourceRef<Source>> held = call.sources();
    List<SourceRef<Source>> unknown =
        held.stream()
            .filter(
                source -> {
                  Health.Check check = checks.get(source.name());
                  return check == null
                      || check.at().isBefore(fresh)
                      || !check.type().equals(source.type());
                })
            .toList();
    Duration limit = share(call);
    List<Attempt<Probe>> probes =
        call.each(unknown, Poll.WIDTH, source -> call.within(limit, source::probe));
    for (int i = 0; i < unknown.size(); i++) {
      SourceRef<Source> source = unknown.get(i);
      checks.put(
          source.name(),
          new Health.Check(
              source.name(),
              source.type(),
              probes.get(i) instanceof Attempt.Failed<Probe>(Failure failure)
                  ? failure.what()
                  : null,
              call.now()));
    }
    Map<String, Capabilities> capabilities =
        held.stream()
            .filter(source -> source.failure().isEmpty())
            .collect(
                Collectors.toMap(
                    SourceRef::name,
                    source ->
                        new Capabilities(
                            source.serves("query_prometheus"), source.serves("query_loki"))));
    List<Row> rows =
        checks.values().stream()
            .map(
                check ->
                    new Row(
                        check.source(),
                        check.type(),
                        check.error() == null,
                        check.error(),
                        check.at(),
                        check.at().isBefore(fresh),
                        capabilities.get(check.source())))
            .sorted(
                Comparator.comparing(Row::stale).thenComparing(Row::up).thenComparing(Row::name))
            .toList();
    return Answer.of(new Result(rows.size(), rows))
        .with(
            rows.isEmpty()
                ? coverage.note(
                    "No source is configured, so nothing was looked at. Tell the operator.")
                : coverage);
  }

  private static Duration share(Call call) {
    return Collections.min(List.of(PROBE_LIMIT, call.timeLeft().dividedBy(2)));
  }
}
