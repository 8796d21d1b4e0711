package dev.signalbox.host.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Route;
import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.gate.Quotas;
import dev.signalbox.host.mcp.ToolCalls;
import dev.signalbox.host.monitor.AuditLog;
import dev.signalbox.host.monitor.Ended;
import dev.signalbox.host.monitor.Meters;
import dev.signalbox.host.render.Renderer;
import dev.signalbox.host.render.Result;
import dev.signalbox.host.source.Configured;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** Holds each call over HTTP to its token's quota, and records how it ended. */
record Ledger(Dispatcher dispatcher, Quotas quotas, Meters meters, AuditLog audit)
    implements ToolCalls {
  private static final String WITHHELD = Ended.outcome(Failure.Kind.PERMISSION_DENIED);

  @Override
  public Result call(Caller caller, String tool, Map<?, ?> arguments, Progress progress) {
    Instant time = Instant.now();
    long start = System.nanoTime();
    Deployment deployment = dispatcher.deployment();
    Result result;
    try {
      result = quotas.within(caller, () -> dispatcher.call(caller, tool, arguments, progress));
    } catch (Failure busy) {
      result =
          new Renderer(deployment.settings().limits().answerBytes(), dispatcher.secrets())
              .failure(busy);
    }
    List<String> sources = result.sources().isEmpty() ? named(arguments) : result.sources();
    // The caller is told that there is no such tool or source; the operator learns that it was
    // withheld.
    boolean exists = deployment.catalog().find(tool, Caller.OPERATOR).isPresent();
    boolean withheld =
        !sources.stream().allMatch(caller::mayUse)
            || (exists
                && result.error() == Failure.Kind.INVALID_ARGUMENT
                && deployment.catalog().find(tool, caller).isEmpty());
    int bytes = 0;
    for (String text : result.texts()) {
      bytes += text.getBytes(UTF_8).length;
    }
    // An unknown name is the caller's own text, which may be anything.
    String name = exists ? tool : "(unknown)";
    Ended ended =
        new Ended(
            time,
            caller.name(),
            "tool",
            name,
            sources,
            withheld ? WITHHELD : Ended.outcome(result.error()),
            System.nanoTime() - start,
            bytes);
    meters.call(ended);
    audit.add(ended);
    return result;
  }

  /**
   * Runs a plugin's closed route, which passes on its arguments and may throw a {@link Failure}.
   */
  Route.Sent route(Caller caller, Route route, Function<Consumer<Map<?, ?>>, Route.Sent> work) {
    AtomicReference<Map<?, ?>> arguments = new AtomicReference<>(Map.of());
    Instant time = Instant.now();
    long start = System.nanoTime();
    String outcome = Ended.outcome(Failure.Kind.INTERNAL);
    try {
      Route.Sent sent = quotas.within(caller, () -> work.apply(arguments::set));
      outcome = sent.status() < 400 ? Ended.OK : "http_" + sent.status();
      return sent;
    } catch (Failure failure) {
      outcome = Ended.outcome(failure.kind());
      throw failure;
    } finally {
      List<String> sources = named(requireNonNull(arguments.get()));
      record(
          caller,
          route,
          time,
          sources,
          sources.stream().allMatch(caller::mayUse) ? outcome : WITHHELD,
          System.nanoTime() - start);
    }
  }

  void withheld(Caller caller, Route route) {
    record(caller, route, Instant.now(), List.of(), WITHHELD, 0);
  }

  /** The source that the arguments name, if there is one: other text is never logged. */
  private List<String> named(Map<?, ?> arguments) {
    return dispatcher.deployment().sources().all().stream()
        .map(Configured::name)
        .filter(name -> name.equals(arguments.get("source")))
        .toList();
  }

  private void record(
      Caller caller, Route route, Instant time, List<String> sources, String outcome, long nanos) {
    audit.add(
        new Ended(
            time,
            caller.name(),
            "route",
            route.method() + " " + route.path(),
            sources,
            outcome,
            nanos,
            null));
  }
}
