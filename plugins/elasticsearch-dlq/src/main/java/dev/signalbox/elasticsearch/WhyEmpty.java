package dev.signalbox.elasticsearch;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says why a search found nothing, by a few cheap requests within two seconds. A probe that fails,
 * or answers in part, adds nothing.
 */
record WhyEmpty(Elasticsearch source, String index, Window window, Call call) {
  private static final Duration LIMIT = Duration.ofSeconds(2);
  private static final int MOST_VALUES = 200;

  Coverage trace(String traceId, Coverage found) {
    return explain(
        found,
        Trace.query(source.settings(), traceId),
        document -> document.traceIds().contains(traceId),
        mapping -> Missing.lacking(index, mapping, source.settings().traceFields(), "trace_fields"),
        lines -> "None of the " + lines + " lines from " + window + " has this trace id.");
  }

  Coverage error(Object query, Coverage found) {
    return explain(
        found,
        query,
        _ -> true,
        mapping ->
            Missing.lacking(index, mapping, source.settings().textFields(), "message_fields"),
        lines -> "None of the " + lines + " lines from " + window + " has these words in a row.");
  }

  Coverage query(String query, Coverage found) {
    return explain(
        found,
        Dsl.queryString(query),
        _ -> true,
        mapping -> Missing.unknownField(index, mapping, query),
        lines -> emptyClause(query, lines));
  }

  private Coverage explain(
      Coverage found,
      Object query,
      Predicate<Document> real,
      Function<Mapping, Coverage> fields,
      LongFunction<String> unmet) {
    if (!found.isComplete()) {
      return Missing.nearestIndices(source, index, found, call);
    }
    return attempt(
        call,
        found,
        () -> {
          Mapping mapping = source.cluster().mapping(index, List.of("*"));
          if (mapping.names().isEmpty()) {
            return Coverage.COMPLETE.note(
                Indices.quote(index) + " exists, and holds no lines yet.");
          }
          Coverage structural =
              Missing.timeless(source.settings(), index, mapping).and(fields.apply(mapping));
          if (!structural.notes().isEmpty()) {
            return structural;
          }
          String outside = outside(query, real);
          if (outside != null) {
            return Coverage.COMPLETE.note(
                "Matching lines exist, but not from " + window + ": " + outside);
          }
          long lines = count(Dsl.ALL);
          return Coverage.COMPLETE.note(
              lines > 0
                  ? unmet.apply(lines)
                  : Indices.quote(index)
                      + " has no lines at all from "
                      + window
                      + ": "
                      + requireNonNullElse(outside(Dsl.ALL, _ -> true), "it is empty."));
        });
  }

  private String emptyClause(String query, long lines) {
    String opening = "There are " + lines + " lines from " + window + ", and ";
    List<Clauses.Clause> clauses = Clauses.required(query);
    for (Clauses.Clause clause : clauses) {
      if (clauses.size() == 1 || count(Dsl.queryString(clause.text())) == 0) {
        return opening + "none matches " + clause.text() + "." + hint(clause);
      }
    }
    return opening
        + (clauses.isEmpty()
            ? "none matches the query."
            : "each part of the query matches some, but no line matches all.");
  }

  private String hint(Clauses.Clause clause) {
    try {
      if (clause.field() != null && !source.settings().textFields().contains(clause.field())) {
        List<String> values =
            Tally.of(source, index, source.during(window), clause.field(), MOST_VALUES)
                .counts()
                .stream()
                .map(Tally.Count::value)
                .toList();
        List<String> near = Spelling.nearest(clause.value(), values, 3);
        return values.isEmpty()
            ? ""
            : (near.isEmpty() ? " Commonest values: " : " Nearest values: ")
                + (near.isEmpty() ? values : near)
                    .stream().limit(5).map(Indices::quote).collect(joining(", "))
                + ".";
      }
      String wider = source.settings().messageFields().getFirst() + ":*" + clause.value() + "*";
      long inside = clause.value().matches("\\w{4,}") ? count(Dsl.queryString(wider)) : 0;
      return inside == 0
          ? ""
          : " " + inside + " have it inside a longer word: search for " + wider + ".";
    } catch (Failure noHint) {
      return "";
    }
  }

  /** When the matching line is that lies nearest before the window, or else after it. */
  private @Nullable String outside(Object query, Predicate<Document> real) {
    Settings settings = source.settings();
    List<Document> nearest = new ArrayList<>();
    whole(
        new Search(Dsl.all(query, source.during(Dsl.before(window.start()))), 1)
            .newestFirst(settings.timeField())
            .only(settings.traceFields())
            .uncounted(),
        nearest::add);
    String side = "the latest before is at ";
    if (nearest.isEmpty()) {
      side = "the first after is at ";
      whole(
          new Search(Dsl.all(query, source.during(Dsl.after(window.end()))), 1)
              .oldestFirst(settings.timeField())
              .only(settings.traceFields())
              .uncounted(),
          nearest::add);
    }
    return nearest.isEmpty() || !real.test(nearest.getFirst())
        ? null
        : side + nearest.getFirst().time() + ". It is now " + call.now() + ".";
  }

  private long count(Object query) {
    return whole(new Search(Dsl.all(query, source.during(window)), 0), _ -> {}).total();
  }

  private Searched whole(Search search, Consumer<Document> sink) {
    Searched searched = source.cluster().search(index, search, sink);
    if (!searched.coverage().isComplete()) {
      throw new Failure(Failure.Kind.EXECUTION, "A probe was answered in part", "");
    }
    return searched;
  }

  /** What was found, and what the probes add if they end well and in time. */
  static Coverage attempt(Call call, Coverage found, Supplier<Coverage> probes) {
    try {
      return found.and(
          call.within(Collections.min(List.of(LIMIT, call.timeLeft().dividedBy(2))), probes));
    } catch (Failure failed) {
      return found;
    }
  }
}
