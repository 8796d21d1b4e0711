package dev.signalbox.host.deadline;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import org.slf4j.LoggerFactory;

/** Gives every throwable an answer. */
public final class Faults {
  private Faults() {}

  /**
   * The failure itself; anything else is logged, and becomes {@code internal} without its trace.
   */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    if (thrown.getCause() instanceof Failure failure) {
      return failure;
    }
    if (thrown instanceof InterruptedException
        || thrown.getCause() instanceof InterruptedException) {
      return canceled();
    }
    LoggerFactory.getLogger("signalbox").error("A call failed", thrown);
    return new Failure(
        Failure.Kind.INTERNAL,
        "The call failed with " + describe(thrown),
        "This is a fault in Signalbox or a plugin: tell the operator, whose log has the details.");
  }

  /** The throwable's class and the first line of its message. */
  public static String describe(Throwable thrown) {
    String message = requireNonNullElse(thrown.getMessage(), "").lines().findFirst().orElse("");
    return thrown.getClass().getSimpleName()
        + (message.isEmpty() ? "" : ": " + Text.shorten(message, 300));
  }

  public static Failure canceled() {
    return new Failure(
        Failure.Kind.CANCELED,
        "The call was canceled",
        "Call again if the answer is still wanted.");
  }
}
