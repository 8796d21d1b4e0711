package dev.signalbox.prometheus;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;

/** Words a failed query for the person who typed it, where a tool's advice is for an agent. */
final class PromqlFailures {
  private PromqlFailures() {}

  static Failure reword(Failure failure, PromqlArguments arguments) {
    boolean direct = arguments.server() != null;
    String url = direct ? "--server" : "the source's url";
    String narrow = "Narrow the time range, raise --step or add label filters.";
    return switch (failure.kind()) {
      case UNREACHABLE ->
          as(
              failure,
              "Connection failure",
              failure.what().contains("TLS")
                  ? "Check the scheme of "
                      + url
                      + ". A private certificate authority needs a source with tls.ca."
                  : "Check " + url + ", and that the server is running.");
      case BAD_DATA ->
          failure.what().contains("maximum resolution")
              ? as(
                  failure,
                  "Too many points",
                  "Raise --step from "
                      + Durations.format(arguments.resolution())
                      + ", or narrow the time range.")
              : as(
                  failure,
                  "Query syntax error",
                  "The query was sent as typed; in a shell, put it in single quotes.");
      case EXECUTION -> as(failure, "Query failed", "Change the expression, or make it read less.");
      case TIMEOUT -> as(failure, "Timeout", narrow);
      case TOO_LARGE -> as(failure, "Too large", narrow);
      case PERMISSION_DENIED ->
          as(
              failure,
              "Authentication failure",
              !direct
                  ? "The source's credentials or tenant are missing or invalid: correct them in the settings."
                  : arguments.authorization() == null
                      ? "Credentials are required: pass --token-file, or --user and --password-file."
                      : "The credentials are invalid, or do not allow this query.");
      case SERVER_ERROR -> as(failure, "Server error", "Try again once the server has recovered.");
      case BAD_RESPONSE ->
          as(
              failure,
              "Unexpected reply",
              "Check that " + url + " is the base of a Prometheus API, without /api/v1 or /graph.");
      default -> failure;
    };
  }

  private static Failure as(Failure failure, String name, String advice) {
    return new Failure(failure.kind(), name + ": " + PromqlOutput.visible(failure.what()), advice);
  }
}
