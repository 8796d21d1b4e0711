package dev.signalbox.host.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Durations;
import dev.signalbox.host.deadline.Faults;
import java.time.Duration;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a plugin's {@code register}, which may throw anything or never return. */
final class Registration {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private Registration() {}

  /** Throws only a {@link LoadException}. */
  static <T> T run(String id, Callable<T> register) {
    FutureTask<T> task = new FutureTask<>(register);
    // A platform thread, so that a register that spins takes no carrier from the calls.
    Thread.ofPlatform().daemon().name(id + "-register").start(task);
    // The first caller's cancellation must not fail the plugin for everyone.
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (TimeoutException e) {
      task.cancel(true);
      throw new LoadException(
          "register did not return within " + Durations.format(LIMIT) + "; it must do no I/O");
    } catch (ExecutionException e) {
      throw explain(requireNonNullElse(e.getCause(), e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static LoadException explain(Throwable thrown) {
    int java = Runtime.version().feature();
    return switch (thrown) {
      case LoadException known -> known;
      case UnsupportedClassVersionError _ ->
          new LoadException(
              "it was compiled for a newer Java than "
                  + java
                  + "; build it with --release "
                  + java
                  + " or lower");
      case ServiceConfigurationError _ when thrown.getCause() instanceof NoSuchMethodException ->
          new LoadException(
              "its SignalPlugin class must be public, with a public constructor that takes nothing");
      case ServiceConfigurationError _, ExceptionInInitializerError _
          when thrown.getCause() != null ->
          explain(thrown.getCause());
      case ServiceConfigurationError _ ->
          new LoadException("its provider cannot be loaded: " + thrown.getMessage());
      case NoClassDefFoundError _ ->
          new LoadException(
              "it needs the class "
                  + String.valueOf(thrown.getMessage()).replace('/', '.')
                  + ", which is not in its jar; a plugin sees only the JDK, the API and what it bundles");
      default -> new LoadException("it threw " + Faults.describe(thrown));
    };
  }
}
