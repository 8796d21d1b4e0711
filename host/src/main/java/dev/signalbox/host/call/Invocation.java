package dev.signalbox.host.call;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Tool;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.source.Configured;
import dev.signalbox.host.yaml.CallTool;
import dev.signalbox.host.yaml.YamlTool;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool with its arguments bound and its source picked, ready to run. */
record Invocation(
    RunningCall call,
    Catalog.Entry entry,
    Tool tool,
    Object arguments,
    @Nullable Configured source) {
  private static final String SOURCE = "source";

  static Invocation prepare(RunningCall outer, String name, Map<?, ?> given) {
    Catalog catalog = outer.deployment().catalog();
    Catalog.Entry entry =
        catalog.find(name, outer.caller()).orElseThrow(() -> catalog.unknown(name, outer.caller()));
    CallTool alias = entry.alias();
    if (alias != null) {
      return prepare(outer, alias.target(), forward(entry, alias, given, outer));
    }
    Tool tool = entry.tool();
    RunningCall call = outer.of(tool);
    Shape.Struct shape = entry.arguments();
    if (tool.source().isEmpty()) {
      return new Invocation(call, entry, tool, Binder.arguments(shape, given, call.now()), null);
    }
    Map<?, ?> own = new LinkedHashMap<>(given);
    Object named = own.remove(SOURCE);
    Object arguments = Binder.arguments(shape, own, call.now(), SOURCE);
    Configured source =
        call.pick(entry.needs().orElseThrow(), named == null ? null : named.toString());
    return new Invocation(call, entry, tool, arguments, source);
  }

  /** The arguments that a YAML tool gives its target, with the caller's choice of source. */
  private static Map<String, Object> forward(
      Catalog.Entry entry, CallTool alias, Map<?, ?> given, RunningCall call) {
    boolean choosing =
        entry.listed().inputSchema().get("properties") instanceof Map<?, ?> keys
            && keys.containsKey(SOURCE);
    Map<?, ?> own = new LinkedHashMap<>(given);
    Object named = choosing ? own.remove(SOURCE) : null;
    Map<String, Object> filled =
        alias.fill(
            (YamlTool.Given)
                Binder.arguments(
                    entry.arguments(),
                    own,
                    call.now(),
                    choosing ? new String[] {SOURCE} : new String[0]));
    if (named != null) {
      filled.put(SOURCE, named);
    }
    return filled;
  }

  Duration timeout() {
    Duration own = source == null ? null : source.settings().timeout();
    return requireNonNullElse(own, call.deployment().settings().limits().callTimeout());
  }

  Answer<?> answer() {
    return entry
        .plugin()
        .enter(
            () ->
                requireNonNull(
                    tool.answer(source == null ? null : source.get(), arguments, call),
                    "the tool gave no answer"));
  }
}
