package dev.signalbox.digest.tools;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Registry;
import dev.signalbox.api.Route;
import dev.signalbox.api.Source;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Tool;
import dev.signalbox.digest.cycle.Cycle;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code trigger_digest} and {@code POST /api/digest/trigger}. */
public record Trigger(Cycle cycle) {
  private static final Duration MARGIN = Duration.ofSeconds(1);

  record Arguments(@Doc("One source's name; default all") @Nullable String source) {}

  enum Status {
    DONE,
    SKIPPED_NO_DATA,
    ALREADY_RUNNING,
    RUNNING
  }

  record Result(@Doc("running: it goes on, so ask get_latest_digest later") Status status) {}

  public void register(Registry registry) {
    registry.tool(
        Tool.acting(
                "trigger_digest",
                "Makes a digest now, of the time since the last scheduled one, which it takes nothing from. It sends real notifications and may call a paid model. Read the result with get_latest_digest; done does not mean healthy.")
            .of(Arguments.class, Result.class, this::answer));
    registry.route(
        Route.acting(
            "POST",
            "/api/digest/trigger",
            (request, call) -> {
              Result result = answer(request.arguments(Arguments.class), call).value();
              return Route.Sent.json(
                  switch (result.status()) {
                    case DONE, SKIPPED_NO_DATA -> 200;
                    case RUNNING -> 202;
                    case ALREADY_RUNNING -> 409;
                  },
                  result);
            }));
  }

  private Answer<Result> answer(Arguments arguments, Call call) {
    // The work runs as nobody's call, so the caller's limits are applied here.
    Set<String> sources =
        call.sources(Source.class, arguments.source()).stream()
            .map(SourceRef::name)
            .collect(Collectors.toSet());
    CompletableFuture<Map<String, Cycle.Outcome>> stored = new CompletableFuture<>();
    Future<Boolean> work = cycle.context().start(Cycle.LIMIT, own -> run(sources, stored, own));
    try {
      work.get(
          Math.max(call.timeLeft().minus(MARGIN).toMillis(), call.timeLeft().toMillis() / 2),
          TimeUnit.MILLISECONDS);
      return outcome(stored.join());
    } catch (TimeoutException e) {
      return stored.isDone()
          ? outcome(stored.join()).note("Delivery is still under way.")
          : Answer.of(new Result(Status.RUNNING));
    } catch (ExecutionException e) {
      if (stored.isDone()) {
        return outcome(stored.join()).note("Delivery was cut short, and will be tried again.");
      }
      throw e.getCause() instanceof Failure failure ? failure : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Answer.of(new Result(Status.RUNNING));
    }
  }

  private boolean run(
      Set<String> sources, CompletableFuture<Map<String, Cycle.Outcome>> stored, Call call) {
    try {
      stored.complete(cycle.triggered(sources, call));
      if (stored.join().containsValue(Cycle.Outcome.REPORTED)) {
        cycle.courier().deliver(call);
      }
      return true;
    } catch (Failure failure) {
      // The caller may be gone by now.
      cycle
          .context()
          .logger()
          .log(System.Logger.Level.ERROR, "A triggered digest failed. " + failure.getMessage());
      throw failure;
    }
  }

  private static Answer<Result> outcome(Map<String, Cycle.Outcome> outcomes) {
    Function<Cycle.Outcome, String> names =
        outcome ->
            outcomes.keySet().stream()
                .filter(name -> outcomes.get(name) == outcome)
                .collect(joining(", "));
    String taken = names.apply(Cycle.Outcome.TAKEN);
    String empty = names.apply(Cycle.Outcome.NOTHING_TO_READ);
    Answer<Result> answer =
        Answer.of(
            new Result(
                outcomes.containsValue(Cycle.Outcome.REPORTED)
                    ? Status.DONE
                    : taken.isEmpty() ? Status.SKIPPED_NO_DATA : Status.ALREADY_RUNNING));
    answer =
        taken.isEmpty()
            ? answer
            : answer.note("Another cycle is making the digest of " + taken + ".");
    return empty.isEmpty()
        ? answer
        : answer.note(
            "No digest was made of "
                + empty
                + ": it is up, and has no alerts, logs or configured queries to read.");
  }
}
