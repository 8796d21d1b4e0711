package dev.signalbox.elasticsearch;

import dev.signalbox.api.Registry;
import dev.signalbox.api.SignalPlugin;

/** The {@code elasticsearch} source type, which also reads OpenSearch, and its tools. */
public final class ElasticsearchPlugin implements SignalPlugin {
  @Override
  public void register(Registry registry) {
    registry.sourceType("elasticsearch", Elasticsearch.class, Settings.class, Elasticsearch::new);
    registry.tool(Triage.tool());
    registry.tool(TraceTools.searchLogs(registry.context().json()));
    registry.tool(TraceTools.traceContext());
    registry.tool(ErrorFrequency.tool());
    registry.tool(LogSearch.tool());
    registry.tool(FieldList.tool());
    TriagePrompt.register(registry);
  }
}
