package dev.signalbox.host.call;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.plugins.Declarations;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.render.Renderer;
import dev.signalbox.host.render.Result;
import dev.signalbox.host.safety.Secrets;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.Function;

/** Runs tools, prompts and other plugin code for a caller. */
public final class Dispatcher {
  private final Deployments deployments;
  private final Clock clock;
  private final Secrets secrets;

  public Dispatcher(Deployments deployments, Clock clock, Secrets secrets) {
    this.deployments = deployments;
    this.clock = clock;
    this.secrets = secrets;
  }

  public Deployment deployment() {
    return deployments.current();
  }

  /** Keeps the current plugins loaded, from finding a route among them until it has run. */
  public Deployments.Lease hold() {
    return deployments.hold();
  }

  public Secrets secrets() {
    return secrets;
  }

  /**
   * Calls a tool. Whatever happens, there is a result. Interrupting this thread cancels the call.
   */
  public Result call(Caller caller, String tool, Map<?, ?> arguments, Progress progress) {
    try (Deployments.Lease lease = deployments.hold()) {
      RunningCall call = begin(lease.deployment(), caller, progress);
      return answer(call, tool, arguments).from(call.picked());
    }
  }

  private Result answer(RunningCall call, String tool, Map<?, ?> arguments) {
    Deployment deployment = call.deployment();
    Renderer renderer = new Renderer(deployment.settings().limits().answerBytes(), secrets);
    try {
      Invocation invocation = Invocation.prepare(call, tool, arguments);
      return Deadline.after(invocation.timeout())
          .run(
              () -> {
                Answer<?> answer = invocation.answer();
                return renderer.answer(
                    answer,
                    deployment.frozen() && call.readSources() && !invocation.tool().isActing());
              });
    } catch (RuntimeException | LinkageError e) {
      return renderer.failure(Faults.of(e));
    }
  }

  /** Runs a plugin's route, command, check or background work. It throws only a {@link Failure}. */
  public <T> T run(
      Plugin plugin, Caller caller, Deadline deadline, Progress progress, Function<Call, T> work) {
    try (Deployments.Lease lease = deployments.hold(plugin)) {
      RunningCall call = begin(lease.deployment(), caller, progress);
      return deadline.run(() -> plugin.enter(() -> work.apply(call)));
    }
  }

  /** As {@link #run}, for the host's own work. */
  public <T> T run(Caller caller, Deadline deadline, Function<Call, T> work) {
    try (Deployments.Lease lease = deployments.hold()) {
      RunningCall call = begin(lease.deployment(), caller, Progress.NONE);
      return deadline.run(() -> work.apply(call));
    }
  }

  /** The message of a prompt. It throws only a {@link Failure}. */
  public String prompt(Caller caller, String name, Map<?, ?> arguments) {
    try (Deployments.Lease lease = deployments.hold()) {
      return prompt(lease.deployment(), caller, name, arguments);
    }
  }

  private String prompt(Deployment deployment, Caller caller, String name, Map<?, ?> arguments) {
    Plugin plugin =
        deployment
            .shelf()
            .owner("prompt", name)
            .orElseThrow(
                () ->
                    Failure.invalidArgument(
                        "There is no prompt named \"" + Text.shorten(name, 60) + '"',
                        "List the prompts to see what there is."));
    return run(
        plugin,
        caller,
        Deadline.after(deployment.settings().limits().callTimeout()),
        Progress.NONE,
        call -> {
          Declarations.Prompt prompt = requireNonNull(plugin.declarations().prompts().get(name));
          return prompt
              .message()
              .apply(Binder.arguments(Shapes.struct(prompt.arguments()), arguments, call.now()));
        });
  }

  private RunningCall begin(Deployment deployment, Caller caller, Progress progress) {
    return new RunningCall(
        deployment, caller, clock.instant().truncatedTo(ChronoUnit.MILLIS), progress);
  }
}
