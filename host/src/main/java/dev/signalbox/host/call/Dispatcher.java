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
import java.util.function.Supplier;

/** Runs tools, prompts and other plugin code for a caller. */
public final class Dispatcher {
  private final Supplier<Deployment> current;
  private final Clock clock;
  private final Secrets secrets;

  public Dispatcher(Supplier<Deployment> current, Clock clock, Secrets secrets) {
    this.current = current;
    this.clock = clock;
    this.secrets = secrets;
  }

  public Deployment deployment() {
    return current.get();
  }

  public Secrets secrets() {
    return secrets;
  }

  /**
   * Calls a tool. Whatever happens, there is a result. Interrupting this thread cancels the call.
   */
  public Result call(Caller caller, String tool, Map<?, ?> arguments, Progress progress) {
    Deployment deployment = current.get();
    Renderer renderer = new Renderer(deployment.settings().limits().answerBytes(), secrets);
    try {
      RunningCall call = begin(deployment, caller, progress);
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
    RunningCall call = begin(current.get(), caller, progress);
    return deadline.run(() -> plugin.enter(() -> work.apply(call)));
  }

  /** As {@link #run}, for the host's own work. */
  public <T> T run(Caller caller, Deadline deadline, Function<Call, T> work) {
    RunningCall call = begin(current.get(), caller, Progress.NONE);
    return deadline.run(() -> work.apply(call));
  }

  /** The message of a prompt. It throws only a {@link Failure}. */
  public String prompt(Caller caller, String name, Map<?, ?> arguments) {
    Deployment deployment = current.get();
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
