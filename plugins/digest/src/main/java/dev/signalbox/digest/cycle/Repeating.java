package dev.signalbox.digest.cycle;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Call;
import dev.signalbox.api.PluginContext;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A service that does one piece of work again and again, whatever became of the last round. */
public record Repeating(
    PluginContext context, String name, Supplier<Duration> interval, Consumer<Call> work)
    implements Runnable {
  private static final Duration AFTER_A_FAULT = Duration.ofSeconds(30);

  @Override
  public void run() {
    String lastFault = "";
    try {
      while (true) {
        Future<Duration> round =
            context.start(
                Cycle.LIMIT,
                call -> {
                  work.accept(call);
                  return interval.get();
                });
        long pause;
        try {
          long every = round.get().toMillis();
          // Rounds fall on multiples of the interval, so that one meets each scheduled minute.
          pause = every - context.clock().millis() % every;
          lastFault = "";
        } catch (ExecutionException | CancellationException e) {
          String fault = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
          if (!fault.equals(lastFault)) {
            context
                .logger()
                .log(System.Logger.Level.ERROR, name + " failed and will be tried again. " + fault);
          }
          lastFault = fault;
          pause = AFTER_A_FAULT.toMillis();
        } finally {
          round.cancel(true);
        }
        Thread.sleep(pause);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
