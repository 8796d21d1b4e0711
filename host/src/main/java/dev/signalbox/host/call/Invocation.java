package dev.signalbox.host.call;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Tool;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.source.Configured;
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
    Tool tool = entry.tool();
    RunningCall call = outer.of(tool);
    Shape.Struct shape = Shapes.struct(tool.arguments());
    if (tool.source().isEmpty()) {
      return new Invocation(call, entry, tool, Binder.arguments(shape, given, call.now()), null);
    }
    Map<?, ?> own = new LinkedHashMap<>(given);
    Object named = own.remove(SOURCE);
    Object arguments = Binder.arguments(shape, own, call.now(), SOURCE);
    Configured source = call.pick(tool.source().get(), named == null ? null : named.toString());
    return new Invocation(call, entry, tool, arguments, source);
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
