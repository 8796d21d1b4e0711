package dev.signalbox.investigate;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Answer;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Metrics;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import dev.signalbox.toolkit.Phrases;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code list_sources}. */
final class ListSources {
  enum Capability {
    METRICS,
    LOGS,
    ALERTS
  }

  record Row(
      String name,
      String type,
      @Sparse @Nullable String description,
      List<Capability> capabilities,
      List<String> queries,
      @Doc("Why it failed to start") @Sparse @Nullable String error) {}

  record Result(int sourcesTotal, List<Row> sources) {}

  private ListSources() {}

  static Tool tool() {
    return Tool.reading(
            "list_sources",
            "List the configured sources: name, type, what each can be asked for, and its named queries. It contacts none of them."
                + Phrases.TOTALS)
        .of(
            Tool.NoArguments.class,
            Result.class,
            (_, call) -> {
              List<Row> rows = call.sources().stream().map(ListSources::row).toList();
              Answer<Result> answer = Answer.of(new Result(rows.size(), rows));
              return rows.isEmpty()
                  ? answer.note("No source is configured. Tell the operator.")
                  : answer;
            });
  }

  private static Row row(SourceRef<Source> ref) {
    Source source = ref.failure().isPresent() ? null : ref.get();
    List<Capability> capabilities = new ArrayList<>();
    if (source instanceof Metrics) {
      capabilities.add(Capability.METRICS);
    }
    if (source instanceof Logs) {
      capabilities.add(Capability.LOGS);
    }
    if (source instanceof Alerts) {
      capabilities.add(Capability.ALERTS);
    }
    List<String> queries =
        source instanceof Metrics metrics
            ? metrics.queries().stream().map(Metrics.Query::name).toList()
            : List.of();
    return new Row(
        ref.name(),
        ref.type(),
        ref.description().orElse(null),
        capabilities,
        queries,
        ref.failure().map(Failure::what).orElse(null));
  }
}
